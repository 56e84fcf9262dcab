"""Reading a maze of any shape from a photograph, a scan or a sketch. This needs OpenCV."""
