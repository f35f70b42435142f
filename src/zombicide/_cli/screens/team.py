"""The survivors' cards, for a terminal."""

from collections.abc import Iterable, Sequence

from rich.table import Table
from rich.text import Text

from zombicide._board.game import Game
from zombicide._board.view import SurvivorView
from zombicide._text.messages import Message, message
from zombicide._words import Words
from zombicide.content.rule_lines import KID
from zombicide.render.labels import ABSENCES
from zombicide.render.scene import counts_health
from zombicide.render.survivors import held_cards, is_kid, role, status

_LEVELS = {"blue": "bright_blue", "yellow": "yellow", "orange": "dark_orange", "red": "red"}


def summary(game: Game, words: Words, names: Iterable[str]) -> Table:
    """A line for each of these survivors."""
    view, say = game.view(), words.say
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("  " + say(message("Survivor")), overflow="fold")
    if game.players > 1:
        table.add_column(say(message("Seat")), overflow="fold")
    table.add_column(say(message("Zone")), overflow="fold")
    table.add_column(say(message("XP")), justify="right")
    shows_health = any(counts_health(game.mission, game.rules, name) for name in view.survivors)
    if shows_health:
        table.add_column(say(message("Health")), justify="right")
    for heading in message("Hands"), message("Reserve"), message("Skills"):
        table.add_column(say(heading), overflow="fold")
    for name in names:
        survivor, acts = view.survivors[name], name == view.active
        table.add_row(
            Text(f"{'>' if acts else ' '} {say(_named(name))}", "bold cyan" if acts else ""),
            *([say(Message("{player}", {"player": survivor.player}))] if game.players > 1 else []),
            survivor.zone or say(ABSENCES[survivor.status]),
            Text(str(survivor.xp), _LEVELS[survivor.level]),
            *([_health(survivor)] if shows_health else []),
            Text(say(role(survivor))) if survivor.companion else _cards(survivor.hands, survivor.empty_in_hands, words),
            _cards(survivor.reserve, survivor.empty_in_reserve, words),
            ", ".join(map(words.title, survivor.skills)),
            style="dim" if survivor.zone is None or (survivor.activated and not acts) else "",
        )
    return table


def in_full(game: Game, words: Words) -> Table:
    """What each living survivor's skills and cards do, and the attacks that they add up to."""
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold", max_width=36)
    table.add_column(overflow="fold")
    for name, survivor in game.view().survivors.items():
        if survivor.status != "alive":
            continue
        table.add_row(Text(words.say(_named(name)), "bold"), words.say(status(game, survivor)))
        rows = [(words.title(each), words.explain(each)) for each in dict.fromkeys([*survivor.skills, *survivor.hands])]
        if is_kid(game, name, survivor):
            rows.insert(0, (words.title("kid"), words.say(KID)))
        rows += [(words.say(message("{item} (reserve)", item=card)), words.explain(card)) for card in survivor.reserve]
        rows += [(words.say(message("Attack")), words.say(attack)) for attack in game.attacks(name)]
        for label, meaning in rows:
            table.add_row(f"  {label}", Text(meaning, "green"))
    return table


def _named(survivor: str) -> Message:
    return Message("{survivor}", {"survivor": survivor})


def _health(survivor: SurvivorView) -> Text:
    return Text(f"{survivor.health - survivor.wounds}/{survivor.health}", "bold red" if survivor.wounds else "")


def _cards(cards: Sequence[str], empty: Sequence[str], words: Words) -> Text:
    return Text(", ").join(
        Text(words.say(card), "yellow" if card.empty else "bold red" if card.item == "wounded" else "")
        for card in held_cards(cards, empty)
    )
