"""Trains, distils, quantizes and verifies models, and writes them to a bundle."""
