"""Warns of any public name that the API reference leaves out."""

from pkgutil import resolve_name

from sphinx.util import logging

PUBLIC = ["", ".actions", ".events", ".ai", ".content", ".dice", ".missions", ".render", ".saves", ".schemas"]
PUBLIC += [
    ".eaten",
    ".eaten.actions",
    ".eaten.events",
    ".envs",
    ".envs.gymnasium",
    ".envs.openspiel",
    ".envs.pettingzoo",
]


def check(app, env):
    described = env.get_domain("py").objects
    for module in [resolve_name(f"zombicide{path}") for path in PUBLIC]:
        for name in module.__all__:
            member = getattr(module, name)
            own_name = getattr(member, "__name__", name)
            home = getattr(member, "__module__", "")
            if described.keys().isdisjoint([f"{module.__name__}.{name}", f"{home}.{own_name}", own_name]):
                logging.getLogger(__name__).warning("%s.%s is not in the API reference", module.__name__, name)


def setup(app):
    app.connect("env-check-consistency", check)
    return {"parallel_read_safe": True}
