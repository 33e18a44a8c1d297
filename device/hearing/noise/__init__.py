"""Whether the room or the microphone spoils an answer."""
