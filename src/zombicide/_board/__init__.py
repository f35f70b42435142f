"""The board game. Its names are exported by :mod:`zombicide` itself."""
