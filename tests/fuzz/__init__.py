"""Fuzzing and soaking. See docs/testing.rst."""
