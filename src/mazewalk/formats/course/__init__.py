"""The files of the two courses."""
