"""What the app itself says to the person, around the protocol's own instructions."""
