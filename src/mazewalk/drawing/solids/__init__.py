"""Mazes as objects: meshes for 3D printers and games, and outlines for laser cutters."""
