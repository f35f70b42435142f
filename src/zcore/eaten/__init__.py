"""The rules of Eaten by Zombies!."""
