"""What the library needs of the machine: the envelope of stored files, and memory."""
