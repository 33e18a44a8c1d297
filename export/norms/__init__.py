"""Fits the norms that the device ships with."""
