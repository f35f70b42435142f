"""Trains the board game's bot from nothing, with PyTorch and the public API. docs/training.rst describes it."""
