"""One file a shape, with its topology and its geometry."""
