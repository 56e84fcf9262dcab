"""Data sets of solved mazes: planned, made in parallel, dealt into splits, and stored."""
