"""From a labelled cohort to an evaluation and to classifiers for the device."""
