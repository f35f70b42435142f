"""A position of Zombicide in sentences."""

from collections import Counter
from collections.abc import Iterator

from zombicide._board.catalog import starts_as
from zombicide._board.game import Game
from zombicide._board.view import CarView, SurvivorView, View
from zombicide._text.messages import Message, Worded, clauses, message, plural_message, sentences, story
from zombicide._text.wording import COPIES
from zombicide.content.rule_lines import KID
from zombicide.missions import Mission
from zombicide.missions.format import Car
from zombicide.missions.special_rules import special_rules
from zombicide.render import labels
from zombicide.render.labels import headed
from zombicide.render.map_description import describe_map
from zombicide.render.scene import Scene
from zombicide.render.survivors import held_cards, is_kid, status


def describe_board(scene: Scene, subject: Game | Mission) -> Iterator[Message | Worded]:
    stage = (labels.round_number(scene.round), labels.danger(scene.danger)) if isinstance(subject, Game) else ()
    yield clauses(story(scene.mission.name), *stage)
    if rules := special_rules(scene.mission, scene.rules):
        yield headed(message("Special rules"), sentences(*rules))
    yield from describe_map(scene)
    yield from _pieces(scene)
    if isinstance(subject, Game):
        yield from _position(scene, subject, subject.view())
    else:
        for name, zone in scene.zones.items():
            yield from (headed(car.description(), name) for car in zone.cars)
            yield from (headed(figure.description(), name) for figure in zone.survivors)
    yield from scene.notes()


def _pieces(scene: Scene) -> Iterator[Message]:
    """A line for each sort of mark, token and zombie, with its zones. That is shorter than a line for each zone."""
    places: dict[tuple[int, str], tuple[Message, list[object]]] = {}
    for name, zone in scene.zones.items():
        marks = [(labels.MARKS[mark].name, count) for mark, count in zone.marks.items()] + [(labels.DARK, zone.dark)]
        tokens = [(labels.objective(color), count) for color, count in Counter(zone.objectives).items()]
        tokens += [(labels.CRATE, zone.crates), (labels.NOISE, zone.noise), (message("loud"), zone.loud)]
        zombies = [(Message("{zombie:plural}", {"zombie": sign.name}), count) for sign, count in zone.horde()]
        for order, pieces in enumerate((marks, tokens, zombies)):
            for piece, count in (each for each in pieces if each[1]):
                several = Message(COPIES, {"name": Message("{zone}", {"zone": name}), "count": count})
                places.setdefault((order, str(piece)), (piece, []))[1].append(name if count == 1 else several)
    return (headed(places[key][0], clauses(*places[key][1])) for key in sorted(places))


def _position(scene: Scene, game: Game, view: View) -> Iterator[Message]:
    for name, zone in view.zones.items():
        if any(zone.abomination_hits):
            yield message("Hits on the Abomination in {zone}: {hits}", zone=name, hits=zone.abomination_hits)
    yield message("Zombies off the board: {zombies}", zombies=+Counter(view.supply))
    first = {car.name: car for car in game.mission.cars}
    for name, contents in scene.zones.items():
        for car in contents.cars:
            yield headed(car.description(), clauses(name, *_changes(first[car.name], view.cars[car.name])))
    if game.players > 1:
        yield message("First player: {player}", player=view.first_player)
    yield from (_survivor(game, view, name, each) for name, each in view.survivors.items() if each.status != "waiting")


def _changes(first: Car, car: CarView) -> Iterator[Message]:
    """How a car differs from what the special rules say of it."""
    if car.drivable != first.drivable:
        yield message("can be driven") if car.drivable else message("cannot be driven")
    if (searchable := car.searchable and not car.emptied) != starts_as(first, "searchable"):
        yield message("can be searched") if searchable else message("cannot be searched")
    if car.cargo:
        yield message("carrying {items:and}", items=car.cargo)


def _survivor(game: Game, view: View, name: str, survivor: SurvivorView) -> Message:
    who = Message("{survivor}", {"survivor": name})
    if game.players > 1 and not survivor.companion:
        who = message("{survivor} ({notes})", survivor=name, notes=Message("{player}", {"player": survivor.player}))
    if survivor.status != "alive":
        return headed(who, labels.ABSENCES[survivor.status])
    hands = list(held_cards(survivor.hands, survivor.empty_in_hands))
    reserve = list(held_cards(survivor.reserve, survivor.empty_in_reserve))
    return sentences(
        message("{who}: {state}.", who=who, state=clauses(status(game, survivor), *_turn(view, name, survivor))),
        hands and message("Hands: {cards}.", cards=hands),
        reserve and message("Reserve: {cards}.", cards=reserve),
        survivor.skills and message("Skills: {skills}.", skills=survivor.skills),
        is_kid(game, name, survivor) and KID,
    )


def _turn(view: View, name: str, survivor: SurvivorView) -> Iterator[Message]:
    if name == view.active:
        yield plural_message("{count} action left", "{count} actions left", survivor.actions_left)
        if survivor.free_actions:
            yield message("unused: {skills:and}", skills=survivor.free_actions)
        if survivor.used:
            yield message("used: {skills:and}", skills=survivor.used)
    elif survivor.activated:
        yield message("has acted")
    if count := survivor.gifted_actions:
        yield plural_message("{count} extra action to come", "{count} extra actions to come", count)
