"""Sight, doors, and what else changes on the map."""
