"""The encrypted store: people, screenings, their revisions and consented audio."""
