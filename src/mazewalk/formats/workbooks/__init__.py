"""Workbooks (.xlsx), in which the walls are values or filled cells."""
