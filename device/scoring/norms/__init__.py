"""What a raw score means: the published rule, norms, and a site's own tables."""
