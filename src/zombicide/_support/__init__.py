"""What every part of the library builds on. None of it is public."""
