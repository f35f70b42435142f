"""From a mission to its tables and its first position."""
