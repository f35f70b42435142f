"""Calls the table of C functions through ctypes."""

import ctypes

from zombicide import capi
from zombicide.capi import header, table

ROOM = 4096


class Reader:
    """Reads one state. The methods take a function's name, and its arguments after the game and the position."""

    def __init__(self, state):
        self.state, self.names = state, capi.names(state)
        self.game, self.position = capi.addresses(state)
        self._array = (ctypes.c_int * ROOM)()

    def call(self, function, *arguments):
        return getattr(table, function)(self.game, self.position, *arguments)

    def struct(self, function, *arguments, of_setup=False, **sorts):
        """The fields, with None for NONE, and by name for those whose sort is given."""
        out = getattr(header, function.title().replace("_", ""))()
        pointers = [self.game] if of_setup else [self.game, self.position]
        assert getattr(table, function)(*pointers, *arguments, ctypes.byref(out)) == 0
        return {field: self.named(getattr(out, field), sorts.get(field)) for field, _ in out._fields_}

    def named(self, number, sort):
        if not isinstance(number, int):
            return [self.named(each, sort) for each in number]
        assert number >= header.NONE
        return None if number == header.NONE else self.names[sort][number] if sort else number

    def array(self, function, *arguments):
        count = self.call(function, *arguments, self._array, ROOM)
        assert count >= 0
        return self._array[:count]

    def by_name(self, sort, function, *arguments, without=0):
        numbers = self.array(function, *arguments)
        return {self.names[sort][place]: number for place, number in enumerate(numbers) if number != without}
