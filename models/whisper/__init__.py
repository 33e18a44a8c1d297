"""Whisper without its 30-second window."""
