"""JSON-RPC 2.0: the envelope, its errors, and the limits on a request."""

import json
from collections.abc import Callable
from typing import Any

import msgspec

from zombicide._files.text import load_json
from zombicide._util.names import printable
from zombicide.errors import ZombicideError

MAX_REQUEST_BYTES, MAX_BATCH = 4 << 20, 32
_MAX_DEPTH = 32
_CONTAINERS = (dict, list, tuple)

PARSE_ERROR, INVALID_REQUEST, UNKNOWN_METHOD, INVALID_PARAMS, INTERNAL_ERROR = -32700, -32600, -32601, -32602, -32603
REFUSED, UNKNOWN_GAME, OVER_LIMIT = -32000, -32001, -32002

_TOO_LARGE = f"the request is too large; the limits are {MAX_REQUEST_BYTES >> 20} MB and {_MAX_DEPTH} levels"

#: Takes a method's name and its parameters, and gives the result.
Call = Callable[[str, object], object]


class RpcError(Exception):
    def __init__(self, code: int, message: str, data: object = None) -> None:
        super().__init__(message)
        self.error = {"code": code, "message": message} | ({} if data is None else {"data": data})


def answer_text(call: Call, text: str | bytes) -> bytes | None:
    try:
        if len(text) > MAX_REQUEST_BYTES:
            raise RecursionError
        request = load_json(text if isinstance(text, str) else text.decode("utf-8-sig"))
    except RecursionError:
        return _failure(None, RpcError(OVER_LIMIT, _TOO_LARGE))
    except ValueError as error:
        cause = str(error) if isinstance(error, json.JSONDecodeError | UnicodeError) else "a number is too large"
        return _failure(None, RpcError(PARSE_ERROR, f"the request is not valid JSON: {cause}"))
    return answer(call, request)


def answer(call: Call, request: object) -> bytes | None:
    """The encoded reply to a request or a batch. A notification, which has no id, gets none."""
    if not isinstance(request, list) or not request:
        return _answer_one(call, request)
    if len(request) > MAX_BATCH:
        return _failure(None, RpcError(OVER_LIMIT, f"a batch holds at most {MAX_BATCH} requests"))
    replies = [reply for each in request if (reply := _answer_one(call, each))]
    return b"[" + b",".join(replies) + b"]" if replies else None


def _answer_one(call: Call, request: object) -> bytes | None:
    id, wants_reply = None, True
    try:
        if not isinstance(request, dict):
            raise RpcError(INVALID_REQUEST, "a request must be an object")
        if not isinstance(request.get("id"), str | int | float | None) or isinstance(request.get("id"), bool):
            raise RpcError(INVALID_REQUEST, "an id must be a string or a number")
        _check_plain(request.get("id"))
        id = request.get("id")
        _check_plain(request)
        if request.get("jsonrpc") != "2.0" or not isinstance(request.get("method"), str):
            raise RpcError(INVALID_REQUEST, 'a request needs "jsonrpc": "2.0", and the name of a "method"')
        wants_reply = "id" in request
        result = call(request["method"], _with_integers(request.get("params", {})))
        return msgspec.json.encode({"jsonrpc": "2.0", "id": id, "result": result}) if wants_reply else None
    except RpcError as error:
        failure = error
    except (ZombicideError, msgspec.ValidationError) as error:
        lines = str(error).splitlines()[:50]
        failure = RpcError(INVALID_PARAMS, "\n".join(printable(line, 1000) for line in lines))
    except Exception as error:  # A fault in one game must not end the others. Its message could hold a secret.
        failure = RpcError(INTERNAL_ERROR, f"internal error: {type(error).__name__}")
    return _failure(id, failure) if wants_reply else None


def _failure(id: object, failure: RpcError) -> bytes:
    return msgspec.json.encode({"jsonrpc": "2.0", "id": id, "error": failure.error})


def _with_integers(value: object) -> object:
    """JSON has one kind of number, and some clients, such as Godot, send back 1 as 1.0."""
    if isinstance(value, dict):
        return {key: _with_integers(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_with_integers, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _check_plain(request: object) -> None:
    """Raises unless it is data that JSON could have carried, within the limits. It may come straight from Python."""
    level: list[Any] = [request]
    size = 0
    for _ in range(_MAX_DEPTH + 1):
        inner: list[Any] = []
        for value in level:
            if isinstance(value, _CONTAINERS):
                inner += [*value, *value.values()] if isinstance(value, dict) else value
                size += len(value)
            elif isinstance(value, str):
                size += len(value)
                if not value.isascii() and value.encode(errors="ignore").decode() != value:
                    raise RpcError(INVALID_REQUEST, "the request holds half of a surrogate pair")
            elif not (value is None or isinstance(value, int | float)) or not abs(value or 0) < 1e300:
                raise RpcError(INVALID_REQUEST, "the request holds a value that is not JSON, or a huge number")
            if size > MAX_REQUEST_BYTES:
                raise RpcError(OVER_LIMIT, _TOO_LARGE)
        if not (level := inner):
            return
    raise RpcError(OVER_LIMIT, _TOO_LARGE)
