"""Gives the tests, listens, scores, stores and reports. Needs no network and no training library."""
