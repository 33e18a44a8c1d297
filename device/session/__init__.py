"""Giving one screening, as a flow of plain views that any screen can draw."""
