"""The bundle, and each model as it runs."""
