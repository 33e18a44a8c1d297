"""Writes a folder from which a Raspberry Pi installs voxcog with no network."""
