"""The survivors' cards, and what items, skills and zombies do, for a terminal."""

from collections.abc import Iterator, Sequence

from rich.table import Table
from rich.text import Text

from zombicide._support.english import counted, display_name, joined, listed, titled, with_article
from zombicide.board.game import Game
from zombicide.board.view import SurvivorView
from zombicide.content import Attack, Item, OwnSkill, ZombieType

_LEVELS = {"blue": "bright_blue", "yellow": "yellow", "orange": "dark_orange", "red": "red"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def summary(game: Game) -> Table:
    """A line for each survivor."""
    view = game.view()
    table = Table(box=None, pad_edge=False, header_style="dim")
    seat_column = ["Seat"] if game.players > 1 else []
    for heading in ("  Survivor", *seat_column, "Zone", "XP", "Hands", "Reserve", "Skills"):
        table.add_column(heading, justify="right" if heading in ("Seat", "XP") else "left", overflow="fold")
    for name, survivor in view.survivors.items():
        if survivor.status == "waiting":
            continue
        acts = name == view.active
        table.add_row(
            Text(f"{'>' if acts else ' '} {titled(name)}", "bold cyan" if acts else ""),
            *([str(survivor.player)] if seat_column else []),
            survivor.zone or survivor.status,
            Text(str(survivor.xp), _LEVELS[survivor.level]),
            _cards(survivor.hands, survivor.empty_in_hands),
            _cards(survivor.reserve, survivor.empty_in_reserve),
            ", ".join(map(display_name, survivor.skills)),
            style="dim" if survivor.zone is None or (survivor.activated and not acts) else "",
        )
    return table


def in_full(game: Game) -> Table:
    """Each living survivor's skills, and what every card that they carry does."""
    content, fatal_wound = game.mission.content, _ORDINALS[game.rules.wounds_to_die - 1]
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold")
    table.add_column()
    for name, survivor in game.view().survivors.items():
        if survivor.status != "alive":
            continue
        table.add_row(Text(titled(name), "bold"), "; ".join(_status_notes(game, survivor)))
        for skill in dict.fromkeys(survivor.skills):
            if skill in content.skills:
                table.add_row(f"  {display_name(skill)} (skill)", Text(describe_skill(content.skills[skill]), "green"))
        for place, cards in (("", survivor.hands), (" (reserve)", survivor.reserve)):
            for card in cards:
                effect = f"a {fatal_wound} wound kills" if card == "wounded" else describe(content.items[card])
                table.add_row(f"  {display_name(card)}{place}", Text(effect, "green"))
    return table


def _status_notes(game: Game, survivor: SurvivorView) -> Iterator[str]:
    yield f"in {survivor.zone}" + (f", {survivor.seat} in {display_name(survivor.car)}" if survivor.car else "")
    ahead = [xp for xp in game.rules.danger_xp if xp > survivor.xp]
    yield f"{survivor.xp} XP, {survivor.level}" + (f" until {ahead[0]}" if ahead else "")
    if survivor.skills:
        yield listed(survivor.skills)


def _cards(cards: Sequence[str], empty: Sequence[str]) -> Text:
    unloaded, words = list(empty), []
    for card in cards:
        if card in unloaded:
            unloaded.remove(card)
            words.append(Text(f"{display_name(card)} (empty)", "yellow"))
        else:
            words.append(Text(display_name(card), "bold red" if card == "wounded" else ""))
    return Text(", ").join(words)


def describe(item: Item) -> str:
    """What a card does, in a line. Empty for one that does nothing by itself."""
    traits = [
        item.melee and f"melee, {_figures(item.melee)}",
        item.ranged and f"range {item.ranged.range[0]}-{item.ranged.range[1]}, {_figures(item.ranged)}",
        item.dual and "dual",
        item.opens_doors and f"opens doors {item.opens_doors}ly",
        item.blocks_wound and "blocks a wound",
        item.extra_draws and f"{counted(item.extra_draws, 'more card')} in a search",
        item.rerolls and f"a re-roll for {listed(item.rerolls)}",
        item.gives and f"gives {listed(item.gives)}",
    ]
    return "; ".join(str(trait) for trait in traits if trait)


def describe_skill(skill: OwnSkill) -> str:
    effect = f"works as {listed(skill.like)}" if skill.like else "for the players to apply"
    text = " ".join(skill.text.split())
    return f"{text} ({effect})" if text else effect


def describe_zombie(zombie: ZombieType) -> str:
    """A type's figures, in a line."""
    escort = [counted(count, name) for name, count in zombie.escort.items()]
    swaps = [f"{display_name(name)} into {display_name(into)}" for name, into in zombie.converts.items()]
    traits = [
        f"{counted(zombie.actions, 'action')}, damage {zombie.min_damage} to kill, {zombie.xp} XP, rank {zombie.rank}",
        zombie.speed != 1 and f"speed {zombie.speed}",
        zombie.immune and f"immune to {joined(zombie.immune, 'and')} hits",
        zombie.spray and f"sprays {counted(zombie.spray, 'wound')}",
        zombie.leaves and f"a 1 leaves {with_article(zombie.leaves)}",
        escort and f"comes with {joined(escort, 'and')}",
        zombie.substitute and f"{with_article(zombie.substitute)} stands in for it",
        not zombie.splits and "never splits",
        swaps and f"turns {joined(swaps, 'and')}",
    ]
    return "; ".join(str(trait) for trait in traits if trait)


def _figures(attack: Attack) -> str:
    roll = f"{counted(attack.dice, 'die')} at {attack.accuracy}+, damage {attack.damage}"
    marks = {"loud": attack.loud, "reloads": attack.reloads, "picks its targets": attack.picks_targets}
    return ", ".join(["kills all in the zone" if attack.kills_all else roll, *filter(marks.get, marks)])
