"""A position as arrays for a network: flat, or as a graph."""
