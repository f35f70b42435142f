"""Many games at once, and their encodings."""
