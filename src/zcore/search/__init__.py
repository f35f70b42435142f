"""Playing many games, or many futures of one, without the GIL."""
