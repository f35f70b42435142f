"""The type variables of ``State`` and ``BaseGame``. By default, each stands for the records of either game."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing_extensions import TypeVar  # Python 3.11's has no default.

    from zombicide import eaten
    from zombicide._board.actions import AnyAction
    from zombicide._board.events import AnyEvent
    from zombicide._board.view import Prompt, View

    PromptT = TypeVar("PromptT", covariant=True, default=Prompt | eaten.Prompt)
    ViewT = TypeVar("ViewT", covariant=True, default=View | eaten.View)
    ActionT = TypeVar("ActionT", covariant=True, default=AnyAction | eaten.AnyAction)
    EventT = TypeVar("EventT", covariant=True, default=AnyEvent | eaten.AnyEvent)
else:
    from typing import TypeVar

    PromptT, ViewT, ActionT, EventT = map(TypeVar, ["PromptT", "ViewT", "ActionT", "EventT"])
