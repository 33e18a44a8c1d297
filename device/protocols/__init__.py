"""Loads and checks protocols."""
