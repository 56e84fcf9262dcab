"""ROS occupancy maps: a YAML file, and the picture that it names."""
