"""The evaluation as one page."""
