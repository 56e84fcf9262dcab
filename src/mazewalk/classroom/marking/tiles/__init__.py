"""Marking course 2. A driver calls a submission's methods, and its record is judged here."""
