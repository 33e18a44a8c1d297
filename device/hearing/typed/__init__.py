"""The formats of transcripts. Each is read into the same lines."""
