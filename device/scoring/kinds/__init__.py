"""One scorer for each kind of subtest."""
