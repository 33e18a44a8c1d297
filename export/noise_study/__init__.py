"""The noise paper's study, over a cohort of your own."""
