"""Compares stored screenings with a site's own examiners and diagnoses."""
