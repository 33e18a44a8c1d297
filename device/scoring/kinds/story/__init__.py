"""Story recall: which units and words of a story a retelling holds."""
