"""How often a random maze has a path: simulated, exact, plotted and reported."""
