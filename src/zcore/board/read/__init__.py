"""Questions about a position, and the checks that it is sound."""
