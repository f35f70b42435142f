"""How the board game is played well: the heuristic, and the value of a position."""
