"""Each back end paints a scene into one kind of file."""
