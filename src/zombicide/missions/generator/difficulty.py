"""Small changes that make a generated mission easier or harder. None touches its map or its goals."""

from collections.abc import Callable
from contextlib import suppress

from zombicide.content import LEVELS
from zombicide.content.editions import EDITIONS
from zombicide.content.limits import MAX_TOP_CARDS
from zombicide.errors import MissionError
from zombicide.missions.format import MAX_DECK
from zombicide.missions.generator.draft import MOST_SPAWNS, Entry
from zombicide.missions.generator.draws import Draws
from zombicide.missions.generator.layout import distances
from zombicide.missions.generator.losses import loss_in_words
from zombicide.missions.mission import Mission

#: Returns the keys to replace, or None if it does not apply to the mission.
Change = Callable[[Mission, Draws], Entry | None]

_GOOD_WEAPONS = ("shotgun", "chainsaw", "katana", "sub_mg")
#: The number of a zombie card that does nothing. No pack uses it.
_BLANK_CARD = 9999
_FEWEST_CARDS = 6


def changed(mission: Mission, draws: Draws, *, harder: bool) -> Mission:
    """A variant with one random change and no warnings, or the mission itself if no change is left."""
    for change in draws.shuffled(_HARDER if harder else _EASIER):
        if keys := change(mission, draws):
            with suppress(MissionError):  # such as more figures than the supply has
                if not (variant := mission.replace(**keys)).warnings:
                    return variant
    return mission


def _zones_within(mission: Mission, least: int, most: int) -> list[str]:
    """The zones at this range of steps from the nearest survivor, except those where a zombie loses the game."""
    ways = {name: zone.neighbors for name, zone in mission.board.zones.items()}
    steps = distances(ways, [survivor.zone for survivor in mission.survivors] or [mission.start or ""])
    defended = [zone for loss in mission.losses for zone in getattr(loss, "zones", ())]
    return [zone for zone in steps if least <= steps[zone] <= most and zone not in defended]


def _with_deck(mission: Mission, cards: list[int]) -> Entry:
    return {"decks": mission.to_dict()["decks"] | {"zombie": sorted(cards)}}


def _worst_first(mission: Mission, draws: Draws) -> list[int]:
    """The zombie deck by the threat of each card. The low levels count most, since every game passes through them."""

    def threat(number: int) -> int:
        card, types = mission.content.zombie_cards[number], mission.content.zombies
        return sum(
            weight * count * types[name].actions * types[name].min_damage ** 2
            for weight, level in zip((4, 3, 1, 0), LEVELS, strict=True)
            for name, count in getattr(card, level).counts.items()
        ) + 20 * bool(card.yellow.activate)

    return sorted(draws.shuffled(mission.zombie_deck), key=threat, reverse=True)


def _add_spawn(mission: Mission, draws: Draws) -> Entry | None:
    zones = [zone for zone in _zones_within(mission, 2, 6) if mission.board.zones[zone].kind == "street"]
    free = [zone for zone in zones if zone not in mission.board.spawns]
    if not free or len(mission.spawns) >= MOST_SPAWNS:
        return None
    return {"spawns": [*mission.to_dict()["spawns"], {"zone": draws.pick(free)}]}


def _add_zombies(mission: Mission, draws: Draws) -> Entry | None:
    if not (zones := _zones_within(mission, 1, draws.between(1, 4))):
        return None
    zombie = draws.weighted({"walker": 4, "runner": 3, "fatty": 2})
    group = {"zone": draws.pick(zones), zombie: draws.between(1, 4 if zombie == "walker" else 2)}
    return {"zombies": [*mission.to_dict()["zombies"], group]}


def _repeat_worst_cards(mission: Mission, draws: Draws) -> Entry | None:
    cards = _worst_first(mission, draws)
    return _with_deck(mission, cards + draws.some(cards[: len(cards) // 3 + 1], 4))


def _forbid_deaths(mission: Mission, draws: Draws) -> Entry | None:
    if any(loss.kind == "deaths" for loss in mission.losses):
        return None
    loss = {"kind": "deaths", "count": draws.between(1, 2)}
    return {"losses": [*mission.to_dict()["losses"], loss], "briefing": f"{mission.briefing} {loss_in_words(loss)}"}


def _remove_spawn(mission: Mission, draws: Draws) -> Entry | None:
    """Keeps the first, and those that a color, a trigger or a deck refers to."""
    named = [getattr(effect, "zone", None) for trigger in mission.triggers for effect in trigger.effects]
    named += [zone for deck in mission.zone_decks for zone in deck.zones]
    if not (plain := [each.zone for each in mission.spawns[1:] if not each.started_by and each.zone not in named]):
        return None
    zone = draws.pick(plain)
    return {"spawns": [spawn for spawn in mission.to_dict()["spawns"] if spawn["zone"] != zone]}


def _remove_zombies(mission: Mission, draws: Draws) -> Entry | None:
    if not mission.zombies or any(goal.kind in ("kill", "clear_zombies") for goal in mission.goals):
        return None
    groups = mission.to_dict()["zombies"]
    groups.remove(draws.pick(groups))
    return {"zombies": groups}


def _ease_loss(mission: Mission, draws: Draws) -> Entry | None:
    losses, is_a_rule = mission.to_dict()["losses"], EDITIONS[mission.edition].first_death_loses
    if not (own := [loss for loss in losses if not (is_a_rule and loss["kind"] == "deaths")]):
        return None
    loss = draws.pick(own)
    before, after = f" {loss_in_words(loss)}", ""
    if key := {"round_limit": "rounds", "zombies_leave": "count"}.get(loss["kind"]):
        loss[key] += 1 + loss[key] // 4
        after = f" {loss_in_words(loss)}"
    else:
        losses.remove(loss)
    return {"losses": losses, "briefing": mission.briefing.replace(before, after)}


def _add_weapon(mission: Mission, draws: Draws) -> Entry | None:
    weapon = draws.pick(_GOOD_WEAPONS)
    # Every starting card must be dealt, or the door tool might be left out.
    if len(mission.starting_cards) < 4 and not (mission.survivors or mission.survivors_per_player):
        return {"starting_cards": [*mission.starting_cards, weapon]}
    if len(mission.top_cards) == MAX_TOP_CARDS:
        return None
    return {"decks": mission.to_dict()["decks"] | {"top": [*mission.top_cards, weapon]}}


def _remove_worst_cards(mission: Mission, draws: Draws) -> Entry | None:
    cards = _worst_first(mission, draws)[draws.between(2, 5) :]
    return _with_deck(mission, cards) if sum(card != _BLANK_CARD for card in cards) >= _FEWEST_CARDS else None


def _add_blank_cards(mission: Mission, draws: Draws) -> Entry | None:
    cards = [*mission.zombie_deck, *[_BLANK_CARD] * (1 + len(mission.zombie_deck) // draws.between(4, 12))]
    content = mission.to_dict()["content"] | {"zombie_cards": {str(_BLANK_CARD): {}}}
    return _with_deck(mission, cards) | {"content": content} if len(cards) <= MAX_DECK else None


_HARDER: tuple[Change, ...] = (_add_spawn, _add_zombies, _add_zombies, _repeat_worst_cards, _forbid_deaths)
_EASIER: tuple[Change, ...] = (
    _remove_spawn,
    _remove_zombies,
    _ease_loss,
    _add_weapon,
    _remove_worst_cards,
    _add_blank_cards,
)
