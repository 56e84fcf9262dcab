"""What all kernels share: types, buffers, the lattice and the random generator."""
