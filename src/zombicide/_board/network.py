"""The weights of the board game's bot, and their file."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any
from zlib import crc32

import msgspec

from zcore.search.network import Network as Layers
from zombicide._board import compact
from zombicide._board.codes import VERBS
from zombicide._engine.arguments import safe_repr
from zombicide._engine.codes import verb_names
from zombicide._engine.setups import Setup
from zombicide._files.writing import write
from zombicide._text.english import joined
from zombicide._util.names import printable
from zombicide.errors import SaveError, ZombicideError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_DEFAULT = os.path.join(os.path.dirname(__file__), "network.bin")
_SIGNATURE = b"zombicide network 1\n"
_CHECKSUM_SIZE = 4
_PLAYER_VERBS = VERBS.numbers[None]
_MOST_BYTES = 2**23
_LONGEST_PATH = 400  # in a message
_WEIGHT_ONE = 1024
_LAYERS = ("policy1", "policy2", "context", "query", "action", "value1", "value2", "output")
_NAMES = tuple(f"{layer}.{part}" for layer in _LAYERS for part in ("weight", "bias"))
#: These have one more axis, since each verb has a layer of its own.
_BY_VERB = ("action.weight", "action.bias")


class _Array(msgspec.Struct, array_like=True):
    rows: int
    #: Little-endian int16, in units of 1 / _WEIGHT_ONE.
    data: bytes

    def view(self) -> memoryview:
        return memoryview(self.data).cast("h", (self.rows, len(self.data) // 2 // self.rows))


class _File(msgspec.Struct):
    encoding_version: int
    features: int
    verbs: list[str]
    arrays: dict[str, _Array]


def _verbs() -> list[str]:
    return [verb for verb in verb_names(VERBS)[:_PLAYER_VERBS] if verb]


def _features() -> int:
    return crc32(repr(compact.feature_names()).encode())


class Network:
    """Weights for the compact encoding, which the core runs itself: in integers, and so alike on every platform.

    :class:`HeuristicAgent`, :class:`MCTSAgent` and :class:`~zombicide.envs.Batch` take one as ``network``. It is also
    an evaluator, for :meth:`BatchSearch.run` and :class:`SearchAgent`. It never changes.

    :param weights: Arrays or tensors by name, as :meth:`weights` gives them and :doc:`/training` describes. They are
        rounded to steps of 1/1024, and must lie between -32 and 32.
    """

    def __init__(self, weights: Mapping[str, ArrayLike]) -> None:
        if not isinstance(weights, Mapping) or set(weights) != set(_NAMES):
            given = list(weights) if isinstance(weights, Mapping) else weights
            raise ZombicideError(f"a network's weights are named {joined(_NAMES, 'and')}, not {safe_repr(given)}")
        try:
            self._build({name: _rounded(name, weights[name]) for name in _NAMES})
        except ValueError as error:
            raise ZombicideError(f"these weights are not a network's: {error}") from None

    def _build(self, arrays: dict[str, _Array]) -> None:
        views = [arrays[name].view() for name in _NAMES]
        situation, action, _ = self.sizes()
        for name, wanted in ("value1.weight", situation), ("action.weight", action - compact.LEADING):
            if (found := (views[_NAMES.index(name)].shape or ())[1]) != wanted:
                raise ValueError(f"{name} must have {wanted} columns, not {found}")
        self._arrays, self._core = arrays, Layers(list(zip(views[::2], views[1::2], strict=True)))

    @staticmethod
    @cache
    def default() -> Network:
        """The one that ships."""
        return Network.load(_DEFAULT)

    @staticmethod
    def sizes() -> tuple[int, int, int]:
        """The features of a situation, those of an action, and the number of verbs."""
        situation, action = compact.feature_names()
        return len(situation), len(action), _PLAYER_VERBS

    @staticmethod
    def features() -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The names of a situation's features, and of an action's."""
        return compact.feature_names()

    @staticmethod
    def verbs() -> list[str]:
        """The verbs, by the numbers that the compact encoding gives them."""
        return _verbs()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Network:
        """Reads what :meth:`save` wrote. A damaged file, or one for another version of the encoding, is refused."""
        name = _path(path)
        try:
            with open(name, "rb") as file:
                return _from_bytes(file.read(_MOST_BYTES))
        except (OSError, ValueError) as error:
            raise SaveError(f"{printable(name, _LONGEST_PATH)}: {getattr(error, 'strerror', None) or error}") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file whole, or not at all."""
        try:
            write(_path(path), self._to_bytes())
        except OSError as error:
            raise SaveError(f"{printable(_path(path), _LONGEST_PATH)}: {error.strerror}") from None

    def _to_bytes(self) -> bytes:
        data = _SIGNATURE + msgspec.msgpack.encode(_File(compact.VERSION, _features(), _verbs(), self._arrays))
        return data + crc32(data).to_bytes(_CHECKSUM_SIZE)

    def weights(self) -> dict[str, NDArray[np.float32]]:
        """New ``float32`` arrays by name, from which to go on training."""
        import numpy as np  # Most programs never need it, and it is slow to load.

        arrays = {name: np.divide(each.view(), _WEIGHT_ONE, dtype=np.float32) for name, each in self._arrays.items()}
        arrays["action.weight"] = arrays["action.weight"].reshape(*arrays["action.bias"].shape, -1)
        return {name: array[0] if _axes(name) == 1 else array for name, array in arrays.items()}

    def __call__(self, leaves: Any) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """As an evaluator: the ratings and the scores of :meth:`evaluate`."""
        return self.evaluate(leaves)[:2]

    def evaluate(self, leaves: Any) -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.float32]]:
        """The ratings of the legal actions, and each position's expected score and chance of a win.

        It does not hold the GIL. The ratings of the padding are minus infinity.

        :param leaves: :class:`Leaves` or a :class:`~zombicide.envs.Timestep` in the compact encoding, or its
            observations alone.
        """
        return self.rate(leaves), *self.appraise(getattr(leaves, "observations", leaves)["situation"])

    def rate(self, leaves: Any) -> NDArray[np.float32]:
        """The ratings of :meth:`evaluate` alone, which is faster."""
        import numpy as np

        arrays = getattr(leaves, "observations", leaves)
        try:
            situations, actions, ids = (np.ascontiguousarray(arrays[name]) for name in compact.READ)
            ratings = np.full(ids.shape, -np.inf, np.float32)
            self._core.rate(situations, actions, ids, ratings)
        except (TypeError, ValueError, LookupError):
            raise ZombicideError(
                f"a Network reads the arrays {joined(compact.READ, 'and')} of encoding='compact'"
            ) from None
        return ratings

    def appraise(self, situations: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The expected score and the chance of a win, for each row of the compact encoding's ``situation``."""
        import numpy as np

        try:
            rows = np.ascontiguousarray(situations)
            values = np.empty((2, len(rows)), np.float32)
            self._core.appraise(rows, values)
        except (TypeError, ValueError):
            raise ZombicideError("a Network appraises rows of the array situation, of encoding='compact'") from None
        return values[0], values[1]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Network) and self._arrays == other._arrays

    def __hash__(self) -> int:
        return hash(self._arrays["output.weight"].data)

    def __deepcopy__(self, memo: object) -> Network:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_bytes, (self._to_bytes(),)

    @cached_property
    def _name(self) -> str:
        """Its checksum, which tells it apart in reports."""
        return self._to_bytes()[-_CHECKSUM_SIZE:].hex()

    def __repr__(self) -> str:
        count = sum(len(array.data) for array in self._arrays.values()) // 2
        return f"<Network of {count:,} weights, {self._name}>"


def checked_network(network: object) -> Network | None:
    if not isinstance(network, Network | None):
        raise ZombicideError(f"network must be an ai.Network, such as Network.load(path), not {safe_repr(network)}")
    return network


def core_of(network: Network | None, setup: Setup) -> Layers | None:
    """What the core takes, for a game of this setup."""
    if network is not None:
        setup.compact_arrays()  # Refuses a game that has none.
    return None if network is None else network._core


def _path(path: object) -> str:
    if not isinstance(path, str | os.PathLike):
        raise ZombicideError(f"expected the path of a network's file, not {safe_repr(path)}")
    return os.fsdecode(path)


def _axes(name: str) -> int:
    return 1 + name.endswith("weight") + (name in _BY_VERB)


def _rounded(name: str, given: ArrayLike) -> _Array:
    import numpy as np

    try:
        steps = np.rint(np.asarray(given, np.float64) * _WEIGHT_ONE)
    except (TypeError, RuntimeError) as error:
        raise ValueError(f"{name}: {error}") from None
    if steps.ndim != _axes(name) or not steps.size:
        raise ValueError(f"{name} must have {_axes(name)} axes and not be empty, but has the shape {steps.shape}")
    if name in _BY_VERB and len(steps) != _PLAYER_VERBS:
        raise ValueError(f"{name} must have a part for each of the {_PLAYER_VERBS} verbs, not {len(steps)}")
    if not np.all(np.abs(steps) < 2**15):
        raise ValueError(f"{name} must hold numbers between -32 and 32")
    return _Array(steps.size // steps.shape[-1], steps.astype("<i2").tobytes())


def _for_todays_verbs(array: _Array, verbs: list[str]) -> _Array:
    """Its parts are matched by name, so that a network outlasts a new kind of action. That gets zeros."""
    size = len(array.data) // len(verbs)
    parts = {verb: array.data[size * at : size * (at + 1)] for at, verb in enumerate(verbs)}
    data = b"".join(parts.get(verb, bytes(size)) for verb in _verbs())
    return _Array(array.rows // len(verbs) * _PLAYER_VERBS, data)


def _from_bytes(data: bytes) -> Network:
    body, checksum = data[:-_CHECKSUM_SIZE], data[-_CHECKSUM_SIZE:]
    if not body.startswith(_SIGNATURE):
        raise SaveError("this is not a network's file")
    if crc32(body).to_bytes(_CHECKSUM_SIZE) != checksum:
        raise SaveError("the network is damaged")
    network = Network.__new__(Network)
    try:
        file = msgspec.msgpack.decode(body[len(_SIGNATURE) :], type=_File)
        if (file.encoding_version, file.features) != (compact.VERSION, _features()):
            versions = f"version {file.encoding_version} of the compact encoding, and this is {compact.VERSION}"
            raise SaveError(f"the network reads other features: it was made for {versions}")
        for name in _BY_VERB:
            file.arrays[name] = _for_todays_verbs(file.arrays[name], file.verbs)
        network._build({name: file.arrays[name] for name in _NAMES})
    except SaveError:
        raise
    except (ValueError, TypeError, LookupError, ArithmeticError, msgspec.DecodeError) as error:
        raise SaveError(f"the network is damaged: {error}") from None
    return network
