"""How often a random maze has a path: by trials, and exactly."""
