"""`voxcog serve`: the person's page and the staff's console, in this device's own browser."""
