"""The parts of a `Router`: a graph of the maze, its contraction, and queries."""
