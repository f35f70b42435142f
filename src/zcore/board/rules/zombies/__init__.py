"""How zombies come, move and bite."""
