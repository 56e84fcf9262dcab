"""Puzzle books: choosing the mazes, and laying out the pages."""
