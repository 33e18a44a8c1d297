"""The demo's simulated person and classifiers."""
