"""Many games, stepped together."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

import zcore.search.batch as core
from zcore.game import from_bytes
from zombicide._support.arguments import chance_mode, safe_repr, whole_number
from zombicide._support.codes import CHANCE_MODES
from zombicide._support.setups import Setup
from zombicide.envs.arrays import Timestep, check_timestep, read_flags, read_ids, timestep_layout
from zombicide.envs.games import Playable, first_state
from zombicide.envs.rewards import Rewards, read_rewards
from zombicide.errors import IllegalAction, SaveError, ZombicideError
from zombicide.state import ObservationSpec, State

_MOST_GAMES = 2**20
_MOST_THREADS = 1024

#: One seed for the whole batch, or one for each game.
Seed = int | Sequence[int] | NDArray[np.integer[Any]]


class Batch:
    """Many games of one setup, stepped by one native call that does not hold the GIL.

    The dice and cards of an episode depend only on the seed, the game's index and the number of episodes before it.
    A call that raises has changed nothing. One thread at a time may use a batch.

    :param mission: What :class:`~zombicide.Game` takes, or ``"eaten"`` for the card game.
    :param size: The number of games, up to 1,048,576.
    :param seed: An integer, or one for each game; a game's own seed makes its first episode that of
        ``Game(seed=seed)``. By default one is drawn.
    :param threads: How many threads share each step. Results do not depend on it.
    :param autoreset: With True, the step that ends an episode also starts the next, and the ending is found in
        ``final_observations``. With False, the game stays over, and keeps its flag, until :meth:`reset`.
    :param rewards: What is paid for; by default 1 for a win.
    :param options: The game's own keywords, such as ``players``, ``rules`` and ``max_rounds``.
    """

    def __init__(
        self,
        mission: Playable,
        size: int,
        *,
        seed: Seed | None = None,
        threads: int = 1,
        autoreset: bool = True,
        rewards: Rewards | Mapping[str, float] | None = None,
        **options: Any,
    ) -> None:
        if chance_mode(options.get("chance", "auto"), CHANCE_MODES.names):
            raise ZombicideError("an environment rolls its own dice, so chance cannot be 'manual' or 'table'")
        setup = first_state(mission, seed=0, **options)._setup
        self._build(setup, size, int.from_bytes(os.urandom(6)) if seed is None else seed, threads, autoreset, rewards)

    def _build(self, setup: Setup, size: int, seed: Seed, threads: int, autoreset: object, rewards: object) -> None:
        if not isinstance(autoreset, bool):
            raise ZombicideError(f"autoreset must be True or False, not {safe_repr(autoreset)}")
        self._size = whole_number("size", size, 1, _MOST_GAMES)
        self._threads = min(whole_number("threads", threads, 1, _MOST_THREADS), self._size)
        self._setup, self._autoreset, self._rewards = setup, autoreset, read_rewards(rewards)
        self._games = core.Batch(setup, self._seeds(seed), autoreset, self._rewards.to_dict())
        self._layout = timestep_layout(setup, self._size)
        self._timestep = self.new_timestep()
        self._all_games = np.ones(self._size, np.bool_)
        self._used = False
        self._pool: tuple[int, ThreadPoolExecutor] | None = None

    def __len__(self) -> int:
        return self._size

    @property
    def players(self) -> int:
        """The number of seats in each game."""
        return self._setup.players

    @property
    def num_actions(self) -> int:
        """The width of a mask."""
        return self._setup.num_actions

    @property
    def observation_spec(self) -> ObservationSpec:
        """The names and places of the parts of an observation."""
        return self.state(0).observation_spec

    def new_timestep(self) -> Timestep:
        """Zeroed arrays of the right shapes, to pass as ``out``. ``_replace`` swaps in arrays of your own."""
        return Timestep._make(np.zeros(shape, dtype) for shape, dtype in self._layout)

    def reset(
        self, seed: Seed | None = None, *, where: ArrayLike | None = None, out: Timestep | None = None
    ) -> Timestep:
        """Starts each game's next episode, or with a seed its first. A new batch starts with its first.

        ``where`` and ``out`` are as for :meth:`step`.
        """
        seeds, chosen, out = None if seed is None else self._seeds(seed), self._where(where), self._out(out)
        if seeds is None and not self._used:
            chosen = ~self._all_games
        self._games.reset(seeds, chosen, out, self._threads, self._submit)
        self._used = True
        return out

    def step(self, actions: ArrayLike, *, where: ArrayLike | None = None, out: Timestep | None = None) -> Timestep:
        """Plays one id in each game. If any is illegal, raises :class:`~zombicide.IllegalAction` and plays none.

        :param actions: An integer for each game. That of a game which is over is ignored.
        :param where: A bool for each game. Those with False stand still, and earn nothing.
        :param out: The arrays to write and return. By default they are the batch's own, **which the next call
            overwrites**.
        """
        ids, out = read_ids(actions, self._size), self._out(out)
        refused = self._games.step(ids, self._where(where), out, self._threads, self._submit)
        if refused >= 0:
            error = self._setup.illegal(self.state(refused), int(np.asarray(actions)[refused]))
            raise IllegalAction(error.code, f"game {refused}: {error}")
        self._used = True
        return out

    def observe(self, *, out: Timestep | None = None) -> Timestep:
        """The games as they stand, with rewards of 0."""
        out = self._out(out)
        self._games.reset(None, ~self._all_games, out, self._threads, self._submit)
        return out

    def random_actions(self) -> NDArray[np.int64]:
        """A legal id for each game, picked evenly. The picks follow from the seed, and leave the dice alone."""
        actions = np.empty(self._size, np.int64)
        self._games.pick(actions)
        return actions

    def state(self, index: int) -> State:
        """An independent copy of one game's position."""
        return from_bytes(State, self._setup, self._games.position(self._index(index)))

    def episode_seed(self, index: int) -> int:
        """The ``seed`` with which a ``Game`` replays this game's present episode."""
        return self._games.episode_seed(self._index(index))

    def close(self) -> None:
        """Ends the worker threads, as dropping the batch also does. A later step starts new ones."""
        pool, self._pool = self._pool, None
        if pool is not None and pool[0] == os.getpid():
            pool[1].shutdown()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _submit(self, work: Callable[[], None]) -> None:
        if self._pool is None or self._pool[0] != os.getpid():  # threads do not survive a fork
            self._pool = os.getpid(), ThreadPoolExecutor(self._threads - 1, "zombicide-batch")
        pool = self._pool[1]
        for _ in range(self._threads - 1):
            pool.submit(work)

    def _index(self, index: int) -> int:
        return whole_number("index", index, 0, self._size - 1)

    def _where(self, where: ArrayLike | None) -> NDArray[np.bool_]:
        return self._all_games if where is None else read_flags("where", where, self._size)

    def _out(self, out: Timestep | None) -> Timestep:
        return self._timestep if out is None else check_timestep(out, self._layout)

    def _seeds(self, seed: Seed) -> NDArray[np.uint64]:
        given = seed.tolist() if isinstance(seed, np.ndarray) else seed
        if isinstance(given, Sequence) and not isinstance(given, str | bytes):
            if len(given) != self._size:
                raise ZombicideError(f"{self._size} games need one seed or {self._size}, not {len(given)}")
            return np.array([Setup.seed_bits(each) for each in given], np.uint64)
        seeds = np.empty(self._size, np.uint64)
        core.spread_seed(Setup.seed_bits(given), seeds)
        return seeds

    def __getstate__(self) -> tuple[Any, ...]:
        arguments = self._setup, self._size, 0, self._threads, self._autoreset, self._rewards
        return arguments, self._used, self._timestep.final_observations, self._games.dump()

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        try:
            arguments, used, endings, games = saved
            self._build(*arguments)
            for index, (position, *counters) in zip(range(self._size), games, strict=True):
                self._games.restore(index, from_bytes(State, self._setup, position), *counters)
            self._used, self._timestep.final_observations[:] = used, endings
        except (TypeError, ValueError, OverflowError) as error:
            raise SaveError(f"the pickled batch is damaged, or from another release: {error}") from None

    def __repr__(self) -> str:
        return f"<Batch of {self._size} games of {self._setup.game}>"
