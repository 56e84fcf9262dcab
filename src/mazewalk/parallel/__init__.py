"""Seeded work on threads, processes or a cluster, with progress."""
