"""How people say things: words, numbers, times, fillers and self-corrections."""
