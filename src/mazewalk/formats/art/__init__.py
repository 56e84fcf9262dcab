"""Line art: `+--+`, `o---o`, underscores and box drawing."""
