"""Simulated people, as words and as audio. They test the machinery, and say nothing about disease."""
