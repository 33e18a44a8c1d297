"""Finds each subtest's answer in one recording or transcript of a whole visit."""
