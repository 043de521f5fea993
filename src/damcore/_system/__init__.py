"""What the library needs of the machine: stored files, memory, cores, and checked numbers."""
