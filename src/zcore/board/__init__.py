"""The rules of Zombicide."""
