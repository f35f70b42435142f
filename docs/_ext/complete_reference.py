"""Warns of any public name that the API reference leaves out."""

from pkgutil import resolve_name

from sphinx.util import logging

PUBLIC = ["", ".actions", ".events", ".ai", ".content", ".dice", ".missions", ".render", ".saves", ".schemas"]
PUBLIC += [
    ".effects",
    ".capi",
    ".eaten",
    ".eaten.actions",
    ".eaten.events",
    ".envs",
    ".envs.gymnasium",
    ".envs.openspiel",
    ".envs.pettingzoo",
]


def check(app, env):
    entries = env.get_domain("py").objects.items()
    top_level = {"module", "class", "exception", "function", "data"}
    described = {id(resolve_name(name)) for name, entry in entries if entry.objtype in top_level}
    for module in [resolve_name(f"zombicide{path}") for path in PUBLIC]:
        for name in module.__all__:
            if id(getattr(module, name)) not in described:
                logging.getLogger(__name__).warning("%s.%s is not in the API reference", module.__name__, name)


def setup(app):
    app.connect("env-check-consistency", check)
    return {"parallel_read_safe": True}
