"""From a microphone or a file to evidence: speech, quality, voices and words."""
