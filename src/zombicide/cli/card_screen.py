"""Eaten by Zombies! at the terminal. All that is drawn comes from the view of one seat."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import ClassVar

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from zombicide import eaten
from zombicide._support.english import counted, display_name, listed
from zombicide._support.names import fold
from zombicide._support.records import Action, Event
from zombicide.cli.menu import Choice
from zombicide.cli.screen import Command, Screen
from zombicide.eaten import actions
from zombicide.eaten.events import CardsMoved

_THREATS = {
    1: "each survivor discards two cards before refilling",
    2: "the zombie you add skips the attrition test",
    4: "you may add on any survivor's turn",
    6: "you may draw up to six",
    8: "survivors cannot add zombies",
}


class CardScreen(Screen):
    game: eaten.Game

    headings = ("turn_began",)
    quick_prompts = ("play", "steal", "buy", "lose", "discard", "draw", "threat", "return", "deal")
    styles: ClassVar[Mapping[str, str]] = {"horde_faced": "yellow", "player_eaten": "bold red"}
    examples = "fight, play heavy stick, buy rifle, lose deck, add 2, done"

    def briefing(self) -> RenderableType:
        return Text.assemble(
            (self.title, "bold"),
            " Each turn, fight the horde or flee from it, and buy cards if you succeed. Whoever runs short of cards is "
            "eaten, and plays on as a zombie. Be the last survivor, or outlast the zombie deck.",
        )

    def keyboard_seat(self) -> int | None:
        prompt = self.game.prompt
        assert prompt is not None
        return prompt.active if prompt.kind == "deal" else prompt.player

    def table(self) -> RenderableType:
        view = self.game.view(self.seat)
        zombies = f"zombie deck {view.zombie_deck}, discards {view.zombie_discards}"
        facts = _grid()
        facts.add_row("Supply", _supply(view))
        if view.returned:
            facts.add_row("Returned", ", ".join(f"zombie {level or '?'}" for level in view.returned) + ", next first")
        facts.add_row("Horde", _horde(view))
        if view.played:
            facts.add_row("Played", _with_counts(view.played))
        parts: list[RenderableType] = [Text(f"Round {view.round}: {zombies}", "bold"), self._seats(view), "", facts]
        if self.seat is not None and (hand := view.players[self.seat].hand):
            parts += ["", self._card_list(f"Hand of player {self.seat}", Counter(hand))]
        return Group(*parts)

    def _seats(self, view: eaten.View) -> Table:
        table = Table("  Seat", "Owns", "Hand", "Deck", "Discards", "", box=None, pad_edge=False, header_style="dim")
        for seat, player in enumerate(view.players):
            notes = [
                "zombie" if player.status == "zombie" else "",
                f"threats {', '.join(map(str, player.threats))}" if player.threats else "",
                f"holds {_with_counts(player.known)}" if player.known and seat != self.seat else "",
                "discards before refilling" if player.must_discard else "",
            ]
            alive, acts = player.status == "survivor", seat == view.active
            table.add_row(
                Text(f"{'>' if acts else ' '} Player {seat}", "bold cyan" if acts else ""),
                str(player.cards_owned) if alive else "",
                str(player.hand_size),
                str(player.deck_size) if alive else "",
                str(sum(player.discards.values())) if alive else "",
                "; ".join(filter(None, notes)),
            )
        table.columns[0].no_wrap = True
        return table

    def _card_list(self, heading: str, cards: Mapping[str, int]) -> Table:
        table = Table(heading, "", box=None, pad_edge=False, header_style="dim")
        for card, count in cards.items():
            table.add_row(f"  {_with_counts([card] * count)}", Text(self._describe(card), "green"))
        return table

    def _describe(self, card: str) -> str:
        if card in self.game.cards.swag:
            swag = self.game.cards.swag[card]
            return f"{swag} ({listed(swag.tags)})" if swag.tags else str(swag)
        return f"attrition {self.game.cards.zombies[int(card.removeprefix('zombie_'))].attrition}"

    def question(self) -> str:
        prompt, view = self.game.prompt, self.game.view(self.seat)
        assert prompt is not None
        match prompt.kind:
            case "deal":
                return f"{prompt} Type its {'level' if prompt.origin == 'zombie_deck' else 'name'}."
            case "play":
                return f"{prompt} (needs {view.attrition if prompt.mode == 'flee' else sum(view.horde)})"
            case "buy" if prompt.owed:
                return f"{prompt} ({counted(prompt.owed, 'card')} to lose afterwards)"
        return str(prompt)

    def _list_choices(self) -> list[Choice]:
        prompt = self.game.prompt
        # The cards that could be dealt would give away what the other hands hold.
        if prompt is None or prompt.player is None:
            return []
        view = self.game.view(prompt.player)
        return [Choice(action, note=self._note(action, view)) for action in self.game.legal_actions()]

    def _note(self, action: Action, view: eaten.View) -> str:
        match action:
            case actions.Fight():
                return f"{sum(view.horde)} kills all"
            case actions.Flee():
                return f"{view.attrition} gets away"
            case actions.Buy(card):
                return f"costs {view.costs[card]}: {self._describe(card)}"
            case actions.Play(card) | actions.Discard(card) | actions.Steal(_, card) | actions.Lose(_, str(card)):
                return self._describe(card)
            case actions.Add(level):
                return self._describe(f"zombie_{level}")
            case actions.Threat(level):
                return _THREATS[level]
        return ""

    def expand_shorthand(self, typed: str) -> str:
        if self.game.prompt is None or self.game.prompt.kind != "deal":
            return typed
        card = fold(typed).removeprefix("deal_")
        return f"deal zombie_{card}" if card.isdecimal() else f"deal {card}"

    def commands(self) -> list[Command]:
        return [
            Command("supply", "show what each card on sale costs and does", self._supply),
            Command("cards", "show what each survivor owns, and has discarded", self._owned),
        ]

    def _supply(self, _: str) -> None:
        view = self.game.view(self.seat)
        table = Table("Card", "Cost", "Left", "", box=None, pad_edge=False, header_style="dim")
        for card in sorted(view.supply, key=view.costs.__getitem__):
            table.add_row(display_name(card), str(view.costs[card]), str(view.supply[card]), self._describe(card))
        table.columns[-1].style = "green"
        self.console.print(table)

    def _owned(self, _: str) -> None:
        table = _grid()
        for seat, player in enumerate(self.game.view(self.seat).players):
            if player.status == "survivor":
                table.add_row(f"Player {seat}", _with_counts(player.owned))
                table.add_row("  discarded", _with_counts(player.discards) or "nothing")
        self.console.print(table)

    def _merged(self, events: Iterable[Event]) -> Iterator[Event]:
        """Cards that go the same way one after another make one sentence."""
        for way, run in groupby(events, key=_way):
            if way is None:
                yield from run
                continue
            moves = [event for event in run if isinstance(event, CardsMoved)]
            seen = [move.card for move in moves if move.card for _ in range(move.count)]
            unseen = sum(move.count for move in moves if not move.card)
            noun = "zombie" if "zombie_deck" in way else "card"
            cards = filter(None, [_with_counts(seen), counted(unseen, noun) if unseen else ""])
            if moves[0].destination != "supply" or moves[0].origin != "box":  # The supply is on the table.
                yield replace(moves[0], card=" and ".join(cards), count=1)


def _way(event: Event) -> tuple[object, ...] | None:
    return (event.player, event.origin, event.destination) if isinstance(event, CardsMoved) else None


def _grid() -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    return table


def _with_counts(cards: Iterable[str] | Mapping[str, int]) -> str:
    return ", ".join(display_name(f"{card} x{n}" if n > 1 else card) for card, n in Counter(cards).items())


def _supply(view: eaten.View) -> str:
    by_cost = groupby(sorted(view.supply, key=view.costs.__getitem__), key=view.costs.__getitem__)
    return "; ".join(f"for {cost}: {', '.join(map(display_name, cards))}" for cost, cards in by_cost) or "sold out"


def _horde(view: eaten.View) -> Text:
    if not view.horde:
        return Text("none")
    levels = Text(" ").join(Text(f"[{level}]", "bold red") for level in view.horde)
    order = ", newest last" if len(view.horde) > 1 else ""
    return levels + Text(f"  attrition {view.attrition}{order}")
