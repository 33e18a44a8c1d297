"""A bundle's classifiers, and when they may give a probability."""
