"""Checks that a device is fit to give screenings, and says how to fix what is not."""
