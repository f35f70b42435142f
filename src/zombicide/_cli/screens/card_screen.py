"""Eaten by Zombies! at the terminal. All that is drawn comes from the view of one seat."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import dropwhile, groupby
from typing import ClassVar

from msgspec.structs import replace
from rich.console import Group, RenderableType
from rich.text import Text

from zombicide import eaten
from zombicide._cli.screens.drawing import draw_map
from zombicide._cli.screens.menu import Choice, choice_of
from zombicide._cli.screens.screen import Command, Screen
from zombicide._cli.screens.story import Sentence
from zombicide._eaten.events import CardsMoved
from zombicide._engine.records import Action, Event
from zombicide._text.messages import Message, Worded, message, plural_message
from zombicide.eaten import actions
from zombicide.render.card_table import card_note, describe_card

_SKIPS_ATTRITION_TEST = 2  # the level of that threat


class CardScreen(Screen):
    game: eaten.Game

    headings = ("turn_began",)
    quick_prompts = ("play", "steal", "buy", "lose", "discard", "draw", "threat", "return", "deal")
    styles: ClassVar[Mapping[str, str]] = {"horde_faced": "yellow", "player_eaten": "bold red"}
    examples = ("fight", "play heavy stick", "play all", "buy rifle", "lose deck", "add 2", "done")
    guide = (
        message(
            "Each seat has a line that counts its cards, with > before the one whose turn it is. "
            "A survivor who cannot refill their hand to six cards is eaten."
        ),
        message(
            "The horde shows each zombie's level, as in [4], and the totals that you need. You choose to fight or to "
            "flee, and then play cards from your hand, which is listed last, until they add up to that total."
        ),
        message(
            "If you fail, you lose as many cards as the attrition of the zombies left. If you get away, you lose half "
            "as many. Zombies that you kill join your cards, and you can later add them to a rival's horde."
        ),
        message("After a success, you can spend your total on the cards of the supply. 'supply' says what they do."),
        message(
            "Commas join answers, and a count repeats one: 'flee, play hide 3, done'. "
            "'play all' plays every card that has no price."
        ),
    )

    def briefing(self) -> RenderableType:
        aim = message(
            "Each turn, fight the horde or flee from it, and buy cards if you succeed. Whoever runs short of cards is "
            "eaten, and plays on as a zombie. Be the last survivor, or outlast the zombie deck."
        )
        return Text.assemble((self.title, "bold"), " ", self.say(aim))

    def table(self) -> Text:
        return draw_map(self.game, self.console, self.words, self.seat)

    def short_table(self, rows: int) -> RenderableType:
        """Leaves out the empty lines, and then the supply, which the menu lists when there is something to buy."""
        lines, supply = list(self.table().split(allow_blank=True)), self.say(message("Supply"))
        if sum(map(bool, lines)) > rows:
            start = max((at for at, line in enumerate(lines) if line.plain.startswith(supply)), default=len(lines))
            lines[start:] = dropwhile(bool, lines[start:])
        return Group(*filter(None, lines))

    def _sentences(self, events: Sequence[Event]) -> Iterator[Sentence]:
        """Cards that go the same way one after another make one sentence."""
        for way, run in groupby(filter(self.is_in_story, events), key=_route_of):
            if way is None:
                yield from (
                    Sentence(each, each.kind, "paragraph" if each.kind in self.headings else "text") for each in run
                )
                continue
            moves = [event for event in run if isinstance(event, CardsMoved)]
            if moves[0].origin != "box":  # The supply is on the table.
                yield Sentence(_merge_moves(moves), moves[0].kind, "text")

    # Asking.

    def keyboard_seat(self) -> int | None:
        prompt = self.game.prompt
        assert prompt is not None
        return prompt.active if prompt.kind == "deal" else prompt.player

    def forced_answer(self, game: eaten.Game) -> Action | None:
        """``done``, for a seat that cannot hold a zombie to add. Only a spectator's view is read, so nothing leaks."""
        prompt, view = game.prompt, game.view()
        if prompt is None or prompt.kind != "add" or prompt.player is None:
            return None
        player = view.players[prompt.player]
        levels = [
            level
            for level, attrition in view.attritions.items()
            if attrition > len(view.horde) or _SKIPS_ATTRITION_TEST in player.threats
        ]
        return None if any(_may_hold(player, f"zombie_{level}") for level in levels) else actions.Done()

    def question(self) -> Worded | Message | str:
        prompt, view = self.game.prompt, self.game.view(self.seat)
        assert prompt is not None
        match prompt.kind:
            case "deal" if prompt.origin == "zombie_deck":
                return message("{prompt} Type its level.", prompt=prompt)
            case "deal":
                return message("{prompt} Type its name.", prompt=prompt)
            case "play":
                note = message("needs {total}", total=view.attrition if prompt.mode == "flee" else sum(view.horde))
            case "buy" if prompt.owed:
                note = plural_message(
                    "{count} card to lose afterwards", "{count} cards to lose afterwards", prompt.owed
                )
            case _:
                return prompt
        return message("{prompt} ({note})", prompt=prompt, note=note)

    def _list_choices(self) -> list[Choice]:
        prompt = self.game.prompt
        # The cards that could be dealt would give away what the other hands hold.
        if prompt is None or prompt.player is None:
            return []
        view = self.game.view(prompt.player)
        notes = {action: card_note(self.game.cards, view, action) for action in self.game.legal_actions()}
        return [choice_of(action, self.words, self.say(note)) for action, note in notes.items()]

    # Commands.

    def commands(self) -> list[Command]:
        return [
            Command("supply", message("show what each card on sale costs and does"), self._supply),
            Command("cards", message("show what each survivor owns, and has discarded"), self._owned),
            Command("guide", message("explain the screen"), lambda _: self.print_guide()),
        ]

    def _supply(self, _: str) -> None:
        view = self.game.view(self.seat)
        table = self.new_table(message("Card"), message("Cost"), message("Left"), "")
        for card in sorted(view.supply, key=view.costs.__getitem__):
            effects = Text(self.say(describe_card(self.game.cards, card)), "green")
            table.add_row(self.words.title(card), str(view.costs[card]), str(view.supply[card]), effects)
        self.console.print(table)

    def _owned(self, _: str) -> None:
        for seat, player in enumerate(self.game.view(self.seat).players):
            if player.status == "survivor":
                self.print(message("{player} owns {cards}.", player=seat, cards=player.owned))
                self.print(message("Their discards: {cards}.", cards=player.discards), "dim")


def _may_hold(player: eaten.PlayerView, card: str) -> bool:
    if len(player.known) == player.hand_size:
        return card in player.known
    return player.status == "zombie" or player.owned.get(card, 0) > player.discards.get(card, 0)


def _route_of(event: Event) -> tuple[object, ...] | None:
    if isinstance(event, CardsMoved) and event.destination != "horde":
        return event.player, event.origin, event.destination, event.card is None
    return None


def _merge_moves(moves: Sequence[CardsMoved]) -> Worded | Message:
    if moves[0].card is None:
        return replace(moves[0], count=sum(move.count for move in moves))
    cards = Counter(move.card for move in moves for _ in range(move.count))
    return replace(moves[0]._message(), fields={"player": moves[0].player, "cards": cards})
