"""Draws games and missions in notebooks. The renderer imports them, so it is imported here only on use."""

import importlib


def draw_svg(subject: object) -> str:
    return str(importlib.import_module("zombicide.render").svg(subject))
