"""Makes up missions from a seed."""

from zombicide.missions.generator.assembly import generate

__all__ = ["generate"]
