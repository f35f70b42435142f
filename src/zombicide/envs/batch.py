"""Many games, stepped together."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

import zcore.batch.games as core
from zcore.batch import trials
from zcore.state import from_bytes
from zombicide._board.network import Network, checked_network, core_of
from zombicide._engine.arguments import chance_mode, safe_repr, whole_number
from zombicide._engine.codes import CHANCE_MODES
from zombicide._engine.encodings import Encoder, read_only
from zombicide._engine.setups import Setup
from zombicide._engine.state import State
from zombicide._text.messages import message
from zombicide.envs.arrays import (
    Advice,
    Timestep,
    Trials,
    check_array,
    check_out,
    copied_to,
    read_flags,
    read_id_rows,
    read_ids,
)
from zombicide.envs.games import Playable, misfit, setups_for
from zombicide.envs.recycling import Recycler
from zombicide.envs.rewards import Rewards, read_rewards
from zombicide.errors import IllegalAction, SaveError, ZombicideError

_MOST_GAMES = 2**20
MOST_THREADS = 1024
_MOST_TRIAL_ROUNDS = 100

#: One seed for the whole batch, or one for each game.
Seed = int | Sequence[int] | NDArray[np.integer[Any]]


class Batch:
    """Many games, stepped by one native call that does not hold the GIL.

    The dice and cards of an episode depend only on the seed, the game's index and the number of episodes before it.
    A call that raises has changed nothing. One thread at a time may use a batch.

    The arrays that a method returns are new, and yours to keep. To reuse memory, pass arrays like them as ``out``.

    :param mission: What :class:`~zombicide.Game` takes, or ``"eaten"`` for the card game. Unless the encoding is flat,
        it may be a list of missions. Game ``i`` then plays mission ``i % len(missions)``; or, if there are more
        missions than games, missions ``i``, ``i + size`` and so on, an episode each in turn.
    :param size: The number of games, up to 1,048,576.
    :param seed: An integer, or one for each game; a game's own seed makes its first episode that of
        ``Game(seed=seed)``. By default one is drawn.
    :param threads: How many threads share each step. Results do not depend on it.
    :param autoreset: With True, the step that ends an episode also starts the next, and the ending is found in
        ``final_observations``. With False, the game stays over, and keeps its flag, until :meth:`reset`.
    :param rewards: What is paid for; by default 1 for a win.
    :param encoding: ``"flat"``, one array of bytes; ``"graph"``, a dictionary of arrays that mean the same in every
        mission; or ``"compact"``, the few such arrays that the board game's bot reads.
    :param padding: The lengths of some of the graph's axes, such as ``{"zones": 64}``, in place of the least that fit
        the missions. ``"actions"`` is the width K of all lists of legal ids, in any encoding. It alone may be too
        short: a prompt with more answers then lists those that the heuristic rates highest.
    :param arrays: The names of the graph's arrays to write; by default all. The others take no time or memory.
    :param masks: With False, a timestep's ``masks`` have no columns. Take :meth:`legal_ids` instead, which is smaller.
    :param network: The heuristic's, for :meth:`advice` and for a padding that is too short.
    :param options: The game's own keywords, such as ``players``, ``rules`` and ``max_rounds``.
    """

    def __init__(
        self,
        mission: Playable | Sequence[Playable],
        size: int,
        *,
        seed: Seed | None = None,
        threads: int = 1,
        autoreset: bool = True,
        rewards: Rewards | Mapping[str, float] | None = None,
        encoding: Literal["flat", "graph", "compact"] = "flat",
        padding: Mapping[str, int] | None = None,
        arrays: Iterable[str] | None = None,
        masks: bool = True,
        network: Network | None = None,
        **options: Any,
    ) -> None:
        if chance_mode(options.get("chance", "auto"), CHANCE_MODES.names):
            raise ZombicideError("an environment rolls its own dice, so chance cannot be 'manual' or 'table'")
        encoder = Encoder(setups_for(mission, **options), encoding, padding, arrays, checked_network(network))
        seed = int.from_bytes(os.urandom(6)) if seed is None else seed
        self._build(encoder, size, seed, threads, autoreset, rewards, masks)

    def _build(
        self, encoder: Encoder, size: int, seed: Seed, threads: int, autoreset: bool, rewards: object, masks: bool
    ) -> None:
        for name, switch in ("autoreset", autoreset), ("masks", masks):
            if not isinstance(switch, bool):
                raise ZombicideError(f"{name} must be True or False, not {safe_repr(switch)}")
        self._size = whole_number("size", size, 1, _MOST_GAMES)
        threads = whole_number("threads", threads, 1, MOST_THREADS)
        self._encoder, self._autoreset, self._rewards = encoder, autoreset, read_rewards(rewards)
        self._has_masks = masks
        self._num_actions = max(setup.num_actions for setup in encoder.setups)
        self._players = max(setup.players for setup in encoder.setups)
        self._arrays, self._recycler = self.new_timestep(), Recycler()
        self._games = core.Batch(encoder.core, self._seeds(seed), autoreset, self._rewards.to_dict(), threads)
        self._bound = self._bind(self._arrays)
        self._buffers = self._arrays._replace(
            observations=read_only(self._arrays.observations),
            final_observations=read_only(self._arrays.final_observations),
        )
        self._all_games = np.ones(self._size, np.bool_)
        self._used = False

    def __len__(self) -> int:
        return self._size

    @property
    def players(self) -> int:
        """The number of seats in each game. If the missions differ it is the most, and empty seats earn nothing."""
        return self._players

    @property
    def num_actions(self) -> int:
        """The width of a mask. With several missions, an id means what it does in its game's mission."""
        return self._num_actions

    @property
    def observation_spec(self) -> Any:
        """An :class:`~zombicide.ObservationSpec`, or with the graph encoding a :class:`~zombicide.GraphSpec`."""
        return self._encoder.spec

    @property
    def fixed(self) -> dict[str, NDArray[Any]]:
        """The graph's arrays that never change, with a row for each mission. ``observations["mission"]`` says which.

        They are read-only, and made when first asked for. Those of zones by zones :ref:`have no padding <fixed>`.
        """
        return self._encoder.fixed

    @property
    def buffers(self) -> Timestep:
        """The batch's own arrays, which are the fastest ``out``. Any later call may overwrite them.

        A graph in them is read-only, since only what has changed is written.
        """
        return self._buffers

    def new_timestep(self) -> Timestep:
        """Zeroed arrays of the right shapes, to pass as ``out``. ``_replace`` swaps in arrays of your own."""
        return self._new_timestep(np.zeros)

    def _new_timestep(self, new: Callable[..., Any]) -> Timestep:
        size = self._size
        return Timestep(
            observations=self._encoder.new_arrays(size, new),
            masks=new((size, self._num_actions if self._has_masks else 0), np.bool_),
            rewards=new((size, self._players), np.float32),
            terminated=new((size,), np.bool_),
            truncated=new((size,), np.bool_),
            to_act=new((size,), np.int8),
            final_observations=self._encoder.new_arrays(size),
        )

    def reset(
        self, seed: Seed | None = None, *, where: ArrayLike | None = None, out: Timestep | None = None
    ) -> Timestep:
        """Starts each game's next episode, or with a seed its first. A new batch starts with its first.

        ``where`` and ``out`` are as for :meth:`step`.
        """
        seeds, chosen, (out, bound) = None if seed is None else self._seeds(seed), self._where(where), self._out(out)
        if seeds is None and not self._used:
            chosen = ~self._all_games
        self._games.reset(seeds, chosen, bound)
        self._used = True
        return out

    def step(self, actions: ArrayLike, *, where: ArrayLike | None = None, out: Timestep | None = None) -> Timestep:
        """Plays one id in each game. If any is illegal, raises :class:`~zombicide.IllegalAction` and plays none.

        :param actions: An integer for each game. That of a game which is over is ignored.
        :param where: A bool for each game. Those with False stand still, and earn nothing.
        :param out: The arrays to write and return, in place of new ones: an earlier timestep, one from
            :meth:`new_timestep`, or :attr:`buffers`.
        """
        ids, (out, bound) = read_ids(actions, self._size), self._out(out)
        refused = self._games.step(ids, self._where(where), bound)
        if refused >= 0:
            raise self._refusal(refused, actions)
        self._used = True
        return out

    def observe(self, *, out: Timestep | None = None) -> Timestep:
        """The games as they stand, with rewards of 0."""
        return self._observe(*self._out(out))

    def _observe(self, out: Timestep, bound: tuple[Any, ...]) -> Timestep:
        self._games.reset(None, ~self._all_games, bound)
        return out

    def load(self, states: Sequence[State], where: ArrayLike | None = None, *, out: Timestep | None = None) -> Timestep:
        """Puts copies of these positions in, future dice included, and returns what :meth:`observe` does.

        Each must be of one of the batch's missions, with the batch's options. A roll or draw that is waiting is made.

        :param states: One for each game, or one for each game of ``where``.
        :param where: A bool for each game. Those with False stay as they are.
        """
        rows, arrays = np.flatnonzero(self._where(where)).tolist(), self._out(out)
        if not isinstance(states, Sequence) or len(states) not in (len(rows), self._size):
            given = len(states) if isinstance(states, Sequence) else safe_repr(states)
            raise ZombicideError(f"states must be a list of {len(rows)} states, one for each game, not {given}")
        chosen = states if len(states) == len(rows) else [states[row] for row in rows]
        for row, loaded in zip(rows, list(map(self._checked_state, rows, chosen)), strict=True):
            self._games.load(row, *loaded)
        self._used = True
        return self._observe(*arrays)

    def advice(self, *, values: bool = True, out: Advice | None = None) -> Advice:
        """The built-in heuristic's choice, ratings and value for each game. It sees only what the seat to act may.

        :param values: With False the values are 0, which saves the time that it takes to work them out.
        """
        shape = self._size, self._encoder.most_legal
        advice = Advice(
            actions=np.zeros(self._size, np.int64),
            legal_ids=np.full(shape, -1, np.int32),
            ratings=np.full(shape, -np.inf, np.float32),
            values=np.zeros(self._size, np.float32),
        )
        out = None if out is None else check_out(out, advice)
        self._games.advise(advice.actions, advice.legal_ids, advice.ratings, advice.values if values else None)
        return copied_to(out, advice)

    def try_actions(self, ids: ArrayLike, *, rounds: int = 1, seed: int = 0, network: Network | None = None) -> Trials:
        """What each of some actions leads to, if the heuristic plays on.

        A game's trials all meet the same luck, so the differences between their values are mostly the actions' doing.
        That luck is not the game's own, and the games stay as they are.

        :param ids: A row of legal ids for each game. -1 is no trial.
        :param rounds: The heuristic plays to the end of so many rounds, counting this one.
        :param seed: Another gives other luck.
        :param network: Plays and values, in place of the batch's.
        """
        ids = read_id_rows(ids, self._size)
        layers = core_of(checked_network(network) or self._encoder.network, self._encoder.setups[0])
        rounds, seed = whole_number("rounds", rounds, 1, _MOST_TRIAL_ROUNDS), Setup.seed_bits(seed)
        try:
            found = trials.try_actions(self._games, ids, rounds, seed, layers)
        except trials.IllegalTrial as refusal:
            game, id = refusal.args
            raise self._refusal(game, np.full(self._size, id)) from None
        values, wins = (np.frombuffer(each, np.float32).reshape(*ids.shape, rounds) for each in found[:2])
        values[ids < 0] = wins[ids < 0] = np.nan
        return Trials(
            values, wins, np.frombuffer(found[2], np.uint8).reshape(*values.shape, len(found[2]) // values.size)
        )

    def legal_ids(self, *, out: NDArray[np.int32] | None = None) -> NDArray[np.int32]:
        """Each game's legal ids, ascending and padded with -1, as an array of shape (size, K)."""
        ids = np.empty((self._size, self._encoder.most_legal), np.int32)
        ids = ids if out is None else check_array("out", out, ids)
        self._games.write_legal_ids(ids)
        return ids

    def random_actions(self, *, out: NDArray[np.int64] | None = None) -> NDArray[np.int64]:
        """A legal id for each game, picked evenly. The picks follow from the seed, and leave the dice alone."""
        actions = np.empty(self._size, np.int64)
        actions = actions if out is None else check_array("out", out, actions)
        self._games.pick(actions)
        return actions

    def state(self, index: int) -> State:
        """An independent copy of one game's position."""
        setup = self._encoder.setups[self.mission_index(index)]
        return from_bytes(State, setup, self._games.position(self._index(index)))

    def mission_index(self, index: int) -> int:
        """The place in the list of missions of the one that this game is playing."""
        return self._games.mission(self._index(index))

    def episode_seed(self, index: int) -> int:
        """The ``seed`` with which a ``Game`` replays this game's present episode, unless :meth:`load` put it in."""
        return self._games.episode_seed(self._index(index))

    def close(self) -> None:
        """Ends the worker threads, as dropping the batch also does. A later step starts new ones."""
        self._games.workers.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _refusal(self, index: int, actions: ArrayLike) -> IllegalAction:
        state = self.state(index)
        error = state._setup.illegal(state, int(np.asarray(actions)[index]))
        return IllegalAction(error.code, message("game {game}: {cause}", game=index, cause=error._sentence))

    def _index(self, index: int) -> int:
        return whole_number("index", index, 0, self._size - 1)

    def _where(self, where: ArrayLike | None) -> NDArray[np.bool_]:
        return self._all_games if where is None else read_flags("where", where, self._size)

    def _out(self, out: Timestep | None) -> tuple[Timestep, tuple[Any, ...]]:
        """The arrays to return, and the same for the core."""
        if out is self._buffers:
            return out, self._bound
        out = self._new_timestep(self._recycler.empty) if out is None else check_out(out, self._arrays)
        observations, *others, _ = bound = self._bind(out)
        if isinstance(out.observations, dict):
            # Nobody knows what the caller's arrays hold. Updating our own graph and copying it beats writing it whole.
            return out, (self._bound[0], *others, observations)
        return out, bound

    def _bind(self, out: Timestep) -> tuple[Any, ...]:
        """The arrays as the core takes them. The last is a place to copy the observations to, or None."""
        first, last = (self._encoder.bind(each, self._size) for each in (out.observations, out.final_observations))
        return first, *out[1:-1], last, None

    def _checked_state(self, row: int, state: object) -> tuple[int, State]:
        if not isinstance(state, State):
            raise ZombicideError(f"game {row}: expected a State, such as Game.state, not {safe_repr(state)}")
        mission = self.mission_index(row)
        if state._names != self._encoder.setups[mission]:
            if state._names not in self._encoder.numbers:
                raise ZombicideError(f"game {row}: {misfit(state._names, self._encoder.setups)}")
            mission = self._encoder.numbers[state._names]
        return mission, state.with_chance("auto")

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
        threads = self._games.workers.threads
        arguments = self._encoder, self._size, 0, threads, self._autoreset, self._rewards, self._has_masks
        return arguments, self._used, self._arrays.final_observations, self._games.dump()

    def __setstate__(self, saved: tuple[Any, ...]) -> None:
        try:
            arguments, used, endings, games = saved
            self._build(*arguments)
            for index, (mission, position, *counters) in zip(range(self._size), games, strict=True):
                self._games.load(index, mission, from_bytes(State, self._encoder.setups[mission], position))
                self._games.restore(index, *counters)
            self._used, listed = used, self._encoder.listed
            for array, ending in zip(listed(self._arrays.final_observations), listed(endings), strict=True):
                array[:] = ending
        except (TypeError, ValueError, OverflowError, LookupError, AttributeError) as error:
            raise SaveError(f"the pickled batch is damaged, or from another release: {error}") from None

    def __repr__(self) -> str:
        return f"<Batch of {self._size} games of {self._encoder.setups[0].game}>"
