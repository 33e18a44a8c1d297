"""Stored screenings in the formats that other programs read."""
