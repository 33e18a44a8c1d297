"""Protocols as data: the records, their loader, and the built-in stimuli."""
