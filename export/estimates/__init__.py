"""Fits, judges and exports the heads that correct subtest scores and estimate a total."""
