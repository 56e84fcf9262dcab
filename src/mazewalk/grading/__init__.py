"""Reading answers to a maze, and judging them."""
