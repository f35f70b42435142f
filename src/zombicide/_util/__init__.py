"""Small parts that know no game."""
