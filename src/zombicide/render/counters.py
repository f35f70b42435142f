"""What pictures say of a mission's variables, own actions and tokens."""

from collections.abc import Iterator, Mapping

from zombicide._board.script_events import VariableSet, owner_name, variable_value
from zombicide._engine.records import Event
from zombicide._text.messages import Message, clauses, message, with_semicolons
from zombicide.missions import Mission
from zombicide.missions.scenario import portable_items

Values = Mapping[str, int | Mapping[str, int]]


def is_shown(mission: Mission, event: Event) -> bool:
    """False for the changes of a variable that the mission does not show."""
    return not isinstance(event, VariableSet) or mission.variables[event.variable].shown


def variable_notes(mission: Mission, values: Values) -> Iterator[Message]:
    """One note with the plain variables, and one for each that has owners."""
    shown = {name: value for name, value in values.items() if mission.variables[name].shown}
    if plain := [variable_value(name, None, None, value) for name, value in shown.items() if isinstance(value, int)]:
        yield Message("{parts}", {"parts": with_semicolons(plain)})
    for name, value in shown.items():
        if not isinstance(value, int):
            start, each = int(mission.variables[name].value), mission.variables[name].each
            changed = [
                Message("{owner} {amount}", {"owner": owner_name(each, owner), "amount": number})
                for owner, number in value.items()
                if number != start
            ]
            rest = message("all others {amount}") if changed else message("all {amount}")
            yield variable_value(
                name, None, None, clauses(*changed, len(changed) < len(value) and rest.filled(amount=start))
            )


def zone_counters(mission: Mission, values: Values, zone: str) -> Iterator[Message]:
    """Its own variables that are no longer as they began."""
    for name, variable in mission.variables.items():
        value = values[name]
        if variable.shown and variable.each == "zone" and not isinstance(value, int) and value[zone] != variable.value:
            yield Message("{variable} {amount}", {"variable": name, "amount": value[zone]})


def action_notes(mission: Mission) -> Iterator[Message]:
    offers = [
        message("{name} in {zones:or}", name=action.name, zones=action.places)
        if action.places
        else message("{name} anywhere", name=action.name)
        for action in mission.actions
    ]
    if offers:
        yield message("Special actions: {offers}", offers=with_semicolons(offers))


def token_names(mission: Mission) -> set[str]:
    """The items of which it matters who has them: those that can lie in a zone, or have rules for their carrying."""
    items = mission.content.items.items()
    special = {
        name for name, each in items if each.slots != 1 or each.hand_only or not (each.tradable and each.lost_to_wounds)
    }
    return (special | portable_items(mission)) - {"wounded"}
