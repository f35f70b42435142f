"""The compiled rules behind :mod:`zombicide`. Private, except for ``api.pxd``."""
