"""The parts of ``zombicide table``."""
