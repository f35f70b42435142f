"""The library's one call up through its layers: a notebook asks a game or a mission for its picture."""

import importlib


def draw_svg(subject: object) -> str:
    return str(importlib.import_module("zombicide.render").svg(subject))
