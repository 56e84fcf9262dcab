"""Mazes written as JSON or as literals of a programming language."""
