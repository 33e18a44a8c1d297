"""A study's data work: importing recordings, merging devices, and getting data out."""
