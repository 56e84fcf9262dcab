"""The three kinds of shard. Equal arrays always give equal bytes."""
