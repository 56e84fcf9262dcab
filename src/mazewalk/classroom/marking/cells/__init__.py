"""Marking course 1, by what a student's program prints for each pair of wall files."""
