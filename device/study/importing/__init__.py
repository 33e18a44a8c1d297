"""Scores a folder of existing recordings into the store."""
