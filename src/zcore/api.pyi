"""The public Cython interface. It has no Python names; see ``api.pxd``."""
