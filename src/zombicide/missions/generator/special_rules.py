"""Special rules in the mission language. What they ask of the team lies before every lock, so none bars the way."""

from zombicide.missions.generator.draft import Draft, Entry

#: No goal asks for these, so the deck can spare them.
_CACHED = ("chainsaw", "katana", "machete", "sub_mg")
_CLEAR = "zombies(here) == 0"


def add_special_rules(draft: Draft) -> None:
    if draft.special_rules:  # Without any, nothing is drawn.
        for add in draft.draws.some(PATTERNS, draft.special_rules):
            add(draft)


def _place(draft: Draft, zones: list[str] | None = None) -> str:
    """A zone that the team has to visit, on its way to the last of its targets."""
    zone = draft.target(zones or draft.before_locks())
    draft.targets.insert(0, draft.targets.pop())
    draft.extra_rounds += 1
    return zone


def _variables(draft: Draft, **values: int | Entry) -> None:
    draft.keys.setdefault("variables", {}).update(values)


def _if(test: str, **entry: object) -> Entry:
    return {"if": test, **entry}


def _set(variable: str, value: int | str) -> Entry:
    return {"kind": "set", "variable": variable, "value": value}


def _action(draft: Draft, name: str, text: str, test: str, *effects: Entry, **keys: object) -> None:
    draft.add("actions", name=name, text=text, **_if(test, **keys), effects=list(effects))


def _each_end_phase(draft: Draft, text: str, test: str, effect: Entry) -> None:
    draft.add("triggers", when={"kind": "end_phase"}, **_if(test), repeat=True, text=text, effects=[effect])


def _goal(draft: Draft, text: str, test: str) -> None:
    """It comes first, since an escape waits only for the goals before it."""
    draft.lists["goals"].insert(0, {"kind": "condition", **_if(test), "text": text})


def _switch(draft: Draft) -> None:
    zone, needed = _place(draft), draft.draws.pick((1, 1, 3, 4))
    _variables(draft, power=0)
    if needed == 1:
        _action(draft, "power", "Switch the power on", "not power", _set("power", 1), zone=zone)
    else:
        start = _set("power", f"roll(6) >= {needed}")
        _action(draft, "power", f"Start the generator, on a roll of {needed}+", "not power", start, zone=zone)
    if draft.lists["exits"] and draft.draws.chance(60):
        draft.lists["exits"] = [_if("power", zone=each) for each in draft.lists["exits"]]
        draft.briefing.append(f"Nobody can leave until the power is on; start it in {zone}.")
    else:
        _goal(draft, "Get the power on", "power")
        draft.briefing.append(f"The power must be on; start it in {zone}.")


def _charges(draft: Draft) -> None:
    zones = list(dict.fromkeys(_place(draft) for _ in range(draft.count((1, 2), (2, 2), (2, 3), (3, 4)))))
    _variables(draft, charges=0, planted={"each": "zone"})
    plant = _set("planted", 1), _set("charges", "charges + 1")
    _action(draft, "plant", "Plant a charge", f"not planted and {_CLEAR}", *plant, zones=zones)
    _goal(draft, "Plant the charges", f"charges >= {len(zones)}")
    draft.briefing.append(f"A charge must be planted in each of these zones: {', '.join(zones)}.")


def _barred_door(draft: Draft) -> None:
    """A door beside a target is likeliest to matter. With no door to bar, an objective is locked instead."""
    plain = [door for door in draft.draws.shuffled(draft.lists["doors"]) if list(door) == ["between"]]
    for door in sorted(plain, key=lambda door: all(zone not in draft.targets for zone in door["between"])):
        door["locked"] = True
        outside = draft.before_locks()
        del door["locked"]
        if all(zone in outside for zone in draft.starts):
            _bar(draft, door, outside)
            return
    _variables(draft, unbarred=0)
    _lever(draft, draft.before_locks(), "Unlock the safe")
    safe = draft.add("objectives", zone=_place(draft), xp=0, **_if("unbarred", refusal="The safe is locked"))
    draft.briefing.append(f"It frees the objective in {safe['zone']}.")


def _bar(draft: Draft, door: Entry, outside: list[str]) -> None:
    which = f"the door between {' and '.join(door['between'])}"
    if draft.smallest_team >= 4 and len(draft.starts) == 1 and draft.draws.chance(35):
        door |= _if("survivors_in(here) >= 2", refusal="It takes two to open this door")
        draft.briefing.append(f"It takes two to open {which}.")
    else:
        _variables(draft, unbarred=0)
        _lever(draft, outside, "Lift the bar from the door")
        door |= _if("unbarred", refusal="The door is barred")
        draft.briefing.append(f"It unbars {which}.")


def _lever(draft: Draft, zones: list[str], text: str) -> None:
    zone = _place(draft, zones)
    _action(draft, "lever", text, "not unbarred", _set("unbarred", 1), zone=zone)
    draft.briefing.append(f"There is a lever in {zone}.")


def _siren(draft: Draft) -> None:
    zone, spawn, first = _place(draft), draft.zones_of("spawns")[0], draft.draws.between(2, 3)
    _variables(draft, siren=1)
    _action(draft, "siren", "Switch the siren on or off", _CLEAR, _set("siren", "1 - siren"), zone=zone)
    text = f"From round {first}, the siren draws a zombie card for {spawn} in each end phase"
    _each_end_phase(draft, text, f"siren and round >= {first}", {"kind": "draw_zombie_card", "zone": spawn})
    draft.briefing.append(f"A siren draws zombies until it is switched off in {zone}.")


def _rescue(draft: Draft) -> None:
    zone, sides = _place(draft), draft.by_length(2, 3, 4, 6)
    _variables(draft, called=0, wait=0)
    call = _set("called", 1), _set("wait", f"roll({sides})")
    _action(draft, "radio", f"Call for help, which takes 1 to {sides} rounds", "not called", *call, zone=zone)
    _each_end_phase(draft, "Help comes a round nearer in each end phase", "wait > 0", _set("wait", "wait - 1"))
    _goal(draft, "Call for help, and wait for it", "called and wait == 0")
    draft.extra_rounds += sides
    draft.briefing.append(f"Help must be called by radio from {zone}, and a die says how long it takes.")


def _flood(draft: Draft) -> None:
    zone, needed = _place(draft), draft.draws.between(4, 5)
    most = 3 + draft.distance[zone] // 2  # so that the pump can be reached whatever the dice do
    _variables(draft, flood=0, pumping=0)
    _action(draft, "pump", "Start the pump, which stops the flood", "not pumping", _set("pumping", 1), zone=zone)
    rise = _set("flood", f"flood + (roll(6) >= {needed})")
    _each_end_phase(draft, f"In each end phase the flood rises on a roll of {needed}+", "not pumping", rise)
    draft.add("losses", kind="condition", **_if(f"flood >= {most}"), text=f"The flood reaches {most}")
    draft.briefing.append(f"A flood rises until the pump in {zone} is started.")


def _cache(draft: Draft) -> None:
    zone, draws = draft.nearest(draft.before_locks(), draft.draws.between(1, 4)), draft.draws
    draft.keys["piles"] = {"cache": draws.some(_CACHED, draws.between(2, 3))}
    draw = {"kind": "draw", "pile": "cache"}
    _action(draft, "cache", "Take a weapon from the cache", f"in_pile('cache') and {_CLEAR}", draw, zone=zone, cost=2)
    draft.briefing.append(f"There is a cache of weapons in {zone}.")


def _rubble(draft: Draft) -> None:
    zone = draft.nearest(draft.away(draft.layout.main_streets) or draft.layout.zones, draft.draws.between(1, 4))
    draft.add("restrictions", on=["move"], cost=f"there == '{zone}'", text=f"Moving into {zone} costs 1 more action")
    draft.briefing.append(f"Rubble slows the way into {zone}.")


PATTERNS = (_switch, _charges, _barred_door, _siren, _rescue, _flood, _cache, _rubble)
