"""The solvers, and measures of a route."""
