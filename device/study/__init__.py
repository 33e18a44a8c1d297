"""Work on many people's records: importing, merging and exporting."""
