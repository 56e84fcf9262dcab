"""Work on much data at once: data sets, large text files and pixels."""
