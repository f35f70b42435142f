"""Importing the optional packages."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Wraps the imports of optional packages, so that a missing one says how to get it."""
    try:
        yield
    except ModuleNotFoundError as missing:
        message = f"{missing.name} is not installed; it comes with: pip install 'zombicide[{extra}]'"
        raise ModuleNotFoundError(message, name=missing.name) from missing


def register_with_gymnasium() -> None:
    """Lets ``gymnasium.make`` find the environment, if Gymnasium is installed."""
    try:
        import gymnasium
    except ImportError:
        return
    if "Zombicide-v1" not in gymnasium.registry:
        gymnasium.register(
            "Zombicide-v1",
            entry_point="zombicide.envs.gymnasium:ZombicideEnv",
            vector_entry_point="zombicide.envs.gymnasium:ZombicideVectorEnv",
            # A policy that ignores the mask could otherwise repeat an illegal action for ever.
            max_episode_steps=10_000,
        )
