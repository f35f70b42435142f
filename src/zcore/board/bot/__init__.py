"""What the board game's bot knows of a position: what is worth doing, and the features that its network reads."""
