"""Reading mazes from pictures, and drawing a route on them."""
