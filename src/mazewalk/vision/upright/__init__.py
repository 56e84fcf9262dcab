"""Reading a clean, upright drawing on a square lattice. This needs only NumPy and Pillow."""
