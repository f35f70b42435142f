"""Eaten by Zombies!, whole. The package ``eaten`` gathers its public names."""
