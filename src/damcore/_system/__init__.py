"""What all stored files of the library share."""
