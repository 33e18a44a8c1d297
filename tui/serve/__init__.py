"""The app in this device's own browser."""
