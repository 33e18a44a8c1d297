"""Estimated scores and an estimated total, from heads that a site trained on its experts' scores."""
