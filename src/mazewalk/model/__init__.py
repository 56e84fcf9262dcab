"""What a maze is: grids, layouts, mazes, routes and traces."""
