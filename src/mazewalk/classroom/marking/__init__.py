"""Marking the two assignments: a kit of mazes for each student, and grades from what ran."""
