"""Grids whose numbers are the costs of entering their tiles: text, arrays and grey pictures."""
