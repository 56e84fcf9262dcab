"""Searches, distances and analysis."""
