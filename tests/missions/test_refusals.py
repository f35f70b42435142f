"""What is wrong or too large is refused with its key and its cause; what is doubtful gets a warning."""

import pickle
import re

import pytest

from zombicide._files import parse
from zombicide.errors import MissionError
from zombicide.missions import Mission

SHOP = {"start": "s1", "board": {"grid": "s1 s2 s3\n. shop store", "rooms": ["shop", "store"]}}
CAR = "cars = [{ name = 'van', kind = 'police', zone = 's1' }]"


def mission(lines):
    """The shop with these keys, given as TOML with ';' for a new line."""
    keys = parse(lines.replace("; ", "\n"), "test")
    return Mission.from_dict(SHOP | keys | {"board": SHOP["board"] | keys.get("board", {})})


def refusal(load, source):
    with pytest.raises(MissionError) as caught:
        load(source)
    return caught.value


def table(text):
    return [tuple(map(str.strip, line.split("=>"))) for line in text.splitlines() if line.strip()]


MISTAKES = table(rf"""
    format = 2; novelty = 1 => format: format 2 is newer
    spawn = [] => unknown key 'spawn'; did you mean 'spawns'?
    zombie = [] => unknown key 'zombie'; did you mean 'zombies'?
    items.saw.deck = 1 => unknown key 'items'; it belongs in [content]
    rooms = ['shop'] => unknown key 'rooms'; it belongs in [board]
    abomination_hits = 3 => unknown key 'abomination_hits'; it belongs in [rules]
    board.exits = ['s3'] => (in TOML, top-level keys go above the first [table])
    starting_cards = ['Bag of Rice'] => unknown item 'Bag of Rice'; choose from baseball_bat,
    exits = []; Exits = [] => exits: the key is given twice
    name = "\u001b[31m" => name: '\x1b[31m' holds the control character U+001B
    start = 's11' => start: unknown zone 's11'; choose from s1, s2, s3, shop, store
    exits = 's1' => exits: expected a list, not the text 's1'
    rules = 'rulebok' => rules: unknown value 'rulebok'; did you mean 'rulebook'?
    rules.danger_xp = [9, 8, 7] => rules: danger_xp must rise
    supply.walker = true => supply.walker: expected a whole number, not true
    supply.walker = nan => expected a whole number, not nan
    supply.walker = 2.5 => expected a whole number, not 2.5
    supply.walker = '2' => expected a whole number, not the text '2'
    supply.walker = 1979-05-27 => not a value of type date
    supply.walker = -1 => the least is 0
    supply.walker = 251 => the limit is 250
    supply.walker = 1e300 => over 20 digits is too large
    supply.abomination = 251 => the limit is 250
    supply = {{ walker = 1, walkers = 2 }} => supply.walker: the key is given twice
    board.grid = '' => board.grid: the map is empty
    board.grid = '. .' => the map has no zones
    board.grid = "s1 shop\nstore" => ragged: row 2 ('store') has 1 cells and row 1 has 2
    board.grid = "s1 shop store s1" => 's1' is in two pieces
    board.grid = "s1 shop\nstore s1" => 's1' is in two pieces
    board.grid = "s1 S1 shop store" => cannot tell 's1' from 'S1'
    board.grid = "s1 a\u00a8b shop store" => would read it as two words
    board.grid = "s1 - shop store" => '-' is not a name
    board.grid = "s1 a\u202eb shop store" => control character U+202E
    board.tiles = '7B' => board: give either grid or tiles, not both
    board.rooms = ['shp'] => board.rooms[0]: unknown zone 'shp'; did you mean 'shop'?
    board.openings = [['s1', 'shop']] => board.openings[0]: 's1' and 'shop' do not touch
    board.openings = [['s1', 's2']] => are streets, which are open already
    board.walls = [['s2', 'shop']] => a wall goes between two streets
    doors = [{{ open = true }}] => doors[0]: the key 'between' is missing
    doors = [{{ between = ['s1'] }}] => doors[0].between: needs exactly 2 entries
    doors = [{{ between = ['s1', 's1'] }}] => two different zones
    doors = [{{ between = ['s1', 'shop'] }}] => doors[0]: 's1' and 'shop' do not touch
    doors = [{{ between = ['s1', 's2'] }}, {{ between = ['s2', 's1'] }}] => doors[1]: there is already a door
    doors = [{{ between = ['s2', 'shop'] }}]; board.openings = [['shop', 's2']] => both a door and an opening
    doors = [{{ between = ['s1', 's2'], locked_by = 'red' }}] => locked_by: unknown objective color 'red'
    doors = [{{ between = ['s1', 's2'], link = 'a' }}] => no other door and no effect has the link 'a'
    spawns = [{{ zone = 's1', started_by = 'red' }}] => started_by: unknown objective color
    objectives = [{{ zone = 's1', xp = 65536 }}] => objectives[0].xp: 65536 is too large
    objectives = [{{ zone = 's1', effects = [{{ kind = 'open_doors', link = 'a' }}] }}] => unknown door link 'a'
    objectives = [{{ zone = 's1', effects = [{{ kind = 'give', item = 'aaahh' }}] }}] => nobody can carry
    objectives = [{{ zone = 's1', effects = [{{ kind = 'place_zombies', zone = 's1' }}] }}] => needs at least one
    objectives = [{{ zone = 's1', effects = [{{ kind = 'recruit' }}] }}]; recruits = [] => nobody is left to join
    recruits = ['amy'] => no objective or trigger has a recruit effect
    recruits = ['ammy'] => did you mean 'amy'?
    zombies = [{{ zone = 's1', fatty = 5 }}, {{ zone = 's2', fatty = 4 }}] => 9 fatty figures are placed
    noise = [{{ zone = 's1', tokens = 255 }}, {{ zone = 's1' }}] => 256 tokens in 's1' are too many
    explored = ['s1'] => 's1' is a street
    cars = [{{ name = 'a', kind = 'police', zone = 's1' }}, {{ name = 'A', kind = 'police', zone = 's1' }}] => two cars
    decks.equipment = {{ water = 255, rice = 1 }} => the limit is 255 in a deck
    decks.equipment = {{ wounded = 1 }} => wounded is no equipment
    decks.equipment = {{ fire_axe = 1, 'Fire Axe' = 1 }} => 'fire_axe' is given twice
    decks.zombie = [43] => there is no zombie card 43
    goals = [{{}}] => goals[0]: the key 'kind' is missing
    goals = [{{ kind = 'escap' }}] => goals[0].kind: unknown kind 'escap'; did you mean 'escape'?
    goals = [{{ kind = 'kill', rounds = 1 }}] => goals[0]: unknown key 'rounds'
    goals = [{{ kind = 'take_objectives' }}] => take_objectives needs objectives
    goals = [{{ kind = 'take_objectives', count = 2 }}]; objectives = [{{ zone = 's1' }}] => needs 2 objectives
    goals = [{{ kind = 'take_objectives', color = 'red' }}]; objectives = [{{ zone = 's1' }}] => color 'red'
    goals = [{{ kind = 'escape' }}] => escape needs exits
    goals = [{{ kind = 'escape' }}, {{ kind = 'escape' }}]; exits = ['s1'] => only one escape goal
    goals = [{{ kind = 'escape', survivors = 7 }}]; exits = ['s1'] => needs 7 survivors, but there can be only 6
    goals = [{{ kind = 'occupy', zones = ['s1'], survivors = 2 }}]; survivors = [{{ name = 'a' }}] => only 1
    goals = [{{ kind = 'occupy', zones = [] }}] => needs at least 1 entry
    goals = [{{ kind = 'occupy', zones = ['s2'], in_cars = true }}]; {CAR} => needs a car that is drivable
    goals = [{{ kind = 'carry', items = {{ water = 4 }} }}] => needs 4 water, but the game has 3
    goals = [{{ kind = 'carry', items = ['evil_twins'] }}] => but the game has 0
    goals = [{{ kind = 'load_cars', items = ['rice'], count = 1 }}] => load_cars needs cars
    goals = [{{ kind = 'load_cars', items = ['rice'], count = 4 }}]; {CAR} => but the game has 3
    goals = [{{ kind = 'neutralize_spawns' }}] => needs spawns
    goals = [{{ kind = 'open_doors' }}] => needs doors
    goals = [{{ kind = 'kill', zombie = 'abomination' }}]; supply.abomination = 0 => the supply has none
    goals = [{{ kind = 'survive', rounds = 5 }}]; losses = [{{ kind = 'round_limit', rounds = 4 }}] => to survive 5
    losses = [{{ kind = 'zombies_leave', count = 1 }}] => needs zombie_exits
    survivors = [{{ name = 'Walkers' }}] => would mean a zombie
    survivors = [{{ name = 'Amy' }}, {{ name = 'amy' }}] => two survivors are named 'amy'
    survivors = [{{ name = 'a', player = 1 }}] => the seat of player 0 has no survivor
    survivors = [{{ name = 'a' }}, {{ name = 'b', player = 1 }}]; max_players = 1 => belong to 2 players
    survivors = [{{ name = 'a' }}]; survivors_per_player = 1 => does nothing beside a fixed team
    survivors = [{{ name = 'a' }}]; team = 4 => does nothing beside a fixed team
    team = 7 => the roster has only 6
    survivors_per_player = 7 => the roster has only 6
    survivors = [{{ name = 'a', skills = ['tuogh'] }}] => did you mean 'tough'?
    survivors = [{{ name = 'a', skills = ['starts_with_pistl'] }}] => did you mean 'pistol'?
    survivors = [{{ name = 'a', skills = {["starts_with_pan"] * 9} }}] => the limit is 8
    survivors = [{{ name = 'a', hands = ['pan', 'pan', 'pan'] }}] => survivors[0].hands: 3 entries are too many
    survivors = [{{ name = 'a', reserve = ['pan', 'pan', 'pan', 'pan'] }}] => 4 with the skill hoard
    survivors = [{{ name = 'a', hands = ['wounded'], reserve = ['wounded'] }}] => would be dead
    survivors = [{{ name = 'a', seat = 'driver' }}] => has a seat but no car
    survivors = [{{ name = 'a', car = 'vn' }}]; {CAR} => did you mean 'van'?
    survivors = [{{ name = 'a', car = 'van', zone = 's2' }}]; {CAR} => the car van is in 's1'
    survivors = [{", ".join(f"{{ name = '{name}', car = 'van' }}" for name in "abcd")}]; {CAR} => which has 3
    include = ['cards.toml'] => only a mission loaded from a file can include
    content.items.Both = {{}} => an item cannot be named 'both'
    content.items.wounded.deck = 1 => cannot be redefined
    content.items.pan.ambush = true => a pan cannot be an ambush card
    content.items.crowbar.ambush = true => starting_cards: crowbar is an ambush card
    content.items.x = {{ ambush = true, blocks_wound = true }} => cannot have blocks_wound
    content.items.x.melee = {{ accuracy = 3 }} => content.items.x.melee: an attack needs dice
    content.items.x.melee = {{ dice = 31 }} => the limit is 30
    content.items.x.melee = {{ dice = 1, reloads = true }} => belong to a ranged attack
    content.items.x.ranged = {{ dice = 1, range = [2, 1] }} => nearest zone first
    content.items.x.ranged = {{ dice = 1, kills_all = true }} => kills_all makes no roll
    content.items.x.dual = true => only a weapon can be dual
    content.items.x.keeps_parts = true => needs made_of
    content.items.x.made_of = ['pan', 'pan'] => two different items
    content.items.x.made_of = ['pan', 'sniper_rifle'] => cannot be made of sniper_rifle
    content.items.x.rerolls = ['katana'] => has no ranged attack
    content.survivors.fatty = {{}} => would mean a zombie
    content.survivors.x.red = ['starts_with_pan'] => works only at blue
    content.survivors.x.red = ['loud', 'loud'] => the same skill twice
    content.survivors.x.blue = ['ninjaa'] => content.survivors.x: unknown skill 'ninjaa'
    content.zombie_cards.x = {{}} => expected a whole number
    content.zombie_cards.50.blue.activate = 'walker' => does nothing at blue
    content.zombie_cards.50 = {{ manhole = true, red.activate = 'walker' }} => a manhole card places figures
    content.tiles.x = {{}} => needs a street or a room
    content.tiles.'x:1'.streets = ['N'] => cannot hold ':'
    content.tiles.x = {{ streets = ['N'], manhole = 'S' }} => which has no street
    content.tiles.x = {{ streets = ['N'], rooms.A = [[0, 0, 50, 50]] }} => room A overlaps the street
    content.tiles.x.rooms.A = [[9, 0, 0, 9]] => empty rectangle
    content.tiles.x.rooms.A = [[0, 0, 9, 9], [9, 9, 20, 20]] => room A is in two pieces
    content.tiles.x = {{ rooms.A = [[0, 0, 9, 9]], openings = [['A', 'B']] }} => unknown room 'B'
    content.tiles.x = {{ rooms.A = [[0, 0, 9, 9]], gaps = [{{ side = 'S', room = 'A', span = [0, 5] }}] }} => not lie
""")


@pytest.mark.parametrize(("lines", "message"), MISTAKES)
def test_a_mistake_is_reported_once(lines, message):
    [problem] = refusal(mission, lines).problems
    assert problem.startswith("mission: ")
    assert message in problem


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "expected a table, not a list"),
        ({"start": "a"}, "the key 'board' is missing"),
        ({"board": {"grid": "a"}}, "the survivors have no place"),
        ({"board": {"grid": "a"}, "survivors": [{"name": "amy"}]}, "amy has no place"),
        ({"board": {"tiles": "7C"}}, "board.tiles: unknown tile '7C'; choose from 1B, 1C,"),
        ({"board": {"tiles": "7B:45"}}, "turns by 0, 90, 180 or 270"),
        ({"board": {"tiles": "7B", "rooms": ["a1"]}}, "the rooms come from the tiles"),
        ({"board": {"tiles": "7B " * 65}}, "65 manholes"),
        ({"board": {"tiles": "7B " * 200}}, "the limit is 512"),
        ({"board": {"grid": " ".join(f"z{n}" for n in range(513))}}, "the limit is 512"),
        ({"board": {"grid": "a\n" * 5001}}, "5,000 cells a side"),
        ({"board": {"grid": ("a b " * 200 + "\n" + "b a " * 200 + "\n") * 100}}, "50,000 cells"),
        (SHOP | {"content": {"items": {f"x{n}": {} for n in range(93)}}}, "121 with the standard ones"),
        (SHOP | {"content": {"zombie_cards": {n: {} for n in range(43, 43 + 214)}}}, "256 with the standard ones"),
        (SHOP | {"decks": {"zombie": [1] * 256}}, "the limit is 255"),
        (SHOP | {"supply": {"walker": 10**5000}}, "the limit is 250"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_data(data, message):
    assert message in str(refusal(Mission.from_dict, data))


@pytest.mark.parametrize(
    ("key", "limit", "entry"),
    [
        ("survivors", 12, lambda n: {"name": f"x{n}"}),
        ("doors", 256, lambda n: {"between": [f"s{n}", f"s{n + 1}"]}),
        ("cars", 8, lambda n: {"name": f"x{n}", "kind": "police", "zone": "s1"}),
        ("objectives", 32, lambda n: {"zone": f"s{n}"}),
        ("spawns", 32, lambda n: {"zone": f"s{n}"}),
        ("manholes", 64, lambda n: {"zone": f"s{n}"}),
    ],
)
def test_a_limit_can_be_reached_but_not_passed(key, limit, entry):
    street = {"start": "s1", "board": {"grid": " ".join(f"s{n}" for n in range(300))}}
    assert len(getattr(Mission.from_dict(street | {key: list(map(entry, range(limit)))}), key)) == limit
    error = refusal(Mission.from_dict, street | {key: list(map(entry, range(limit + 1)))})
    assert error.problems == (f"mission: {key}: {limit + 1} entries are too many; the limit is {limit}",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * 2**20 + "\n", "the limit is 1 MB"),
        ("#" + "é" * 2**19, "the limit is 1 MB"),
        ("a = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
        ('{"a":' * 5000, "nested too deeply"),
        ("'a'." * 5000 + "a = 1", "nested too deeply"),
        ("".join(f"k{n}{'.a' * 900} = 1\n" for n in range(500)), "nested too deeply"),
        ("a = [" + "1," * 60_000 + "]", "unknown key 'a'"),
        ("a = " + "9" * 5000, "a number is too large"),
        ('{"name": "a", "name": "b"}', "'name' is given twice"),
        ('{"name": "\\ud800"}', "U+D800"),
        ("\nname = \u201cShop\u201d", "(at line 2, column 8): name = \u201cShop\u201d (U+201C may have to be a plain"),
        (None, "expected TOML or JSON text"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_text(text, message):
    assert message in str(refusal(Mission.loads, text))


def test_data_that_holds_itself():
    goals = []
    goals.append(goals)
    assert "goals[0]: expected a table" in str(refusal(Mission.from_dict, SHOP | {"goals": goals}))


def test_all_problems_come_at_once_with_the_files_name(tmp_path):
    path = tmp_path / "shop.toml"
    path.write_text("""
        start = "s9"
        nmae = "Shop"
        goals = [{ kind = "escape" }]
        doors = [{ between = ["s1", "s3"] }]
        survivors = [{ name = "amy", hands = ["pistl"], xp = -1 }]
        board.grid = "s1 s2 s3"
    """)
    error = refusal(Mission.load, path)
    keys = [re.split("[:;]", problem.removeprefix(f"{path}: "))[0] for problem in error.problems]
    assert keys == ["unknown key 'nmae'", "start", "survivors[0].xp", "survivors[0].hands[0]", "doors[0]", "goals[0]"]
    assert pickle.loads(pickle.dumps(error)).problems == tuple(str(error).splitlines())


def test_a_flood_of_problems_is_cut_short():
    assert len(refusal(Mission.from_dict, {f"key{n}": 0 for n in range(10_000)}).problems) == 51


def test_every_tile_that_cannot_be_laid_is_named():
    error = refusal(Mission.from_dict, {"start": "a1", "board": {"tiles": "1B 2B:45 9Z\n2B:45 3B 8Q"}})
    assert [re.findall("'(.*?)'", problem)[0] for problem in error.problems] == ["2B:45", "9Z", "8Q"]


@pytest.mark.parametrize("line", ["exits = [gate]", "doors = [{ open = True }]", "name = 1"])
def test_a_slip_in_toml_is_shown_with_its_line(line):
    assert str(refusal(Mission.loads, f"name = 'Shop'\n{line}\nstart = 'a'")).endswith(f"): {line}")


def test_an_inline_table_that_is_left_open_is_traced_to_its_line():
    text = "name = '{'\ndoors = [{ open = true,\nstart = 'a'\ngoals = [{ kind = 'kill' }]\n"
    assert str(refusal(Mission.loads, text)).endswith("(the { on line 2 is never closed)")


DOOR = "doors = [{ between = ['s2', 'shop'] }]"
LOCK = "doors = [{ between = ['s2', 'shop'], locked_by = 'red' }]"
LINKS = "doors = [{ between = ['s2', 'shop'], link = 'a' }, { between = ['shop', 'store'], link = 'a' }]"
HIDDEN = "objectives = [{ zone = 's2', color = 'red', face_down = true }, { zone = 'shop', face_down = true }]"
DANGER = "kind = 'reach_danger', level"
NO_TOOL = "starting_cards = []; decks.equipment = {}"
LEVER = "objectives = [{ zone = 'store' }, { zone = 's3', effects = [{ kind = 'open_doors', link = 'a' }] }]"
GUN = "ranged = { dice = 2, range = [0, 1] }"
# Six survivors are dealt the first six of these in one game of 924.
RARE = [
    "pan",
    "rifle",
    "katana",
    "machete",
    "water",
    "rice",
    "scope",
    "shotgun",
    "chainsaw",
    "crowbar",
    "sub_mg",
    "gasoline",
]

DOUBTS = table(f"""
    objectives = [{{ zone = 'shop' }}] => objectives[0]: the objective in 'shop' cannot be reached
    objectives = [{{ zone = 'shop' }}]; {DOOR} =>
    objectives = [{{ zone = 'shop' }}]; {DOOR}; {NO_TOOL} => (no item in the game opens doors)
    objectives = [{{ zone = 'shop', color = 'red' }}]; {LOCK} => cannot be reached
    objectives = [{{ zone = 'shop' }}, {{ zone = 's3', color = 'red' }}]; {LOCK} =>
    {HIDDEN}; {LOCK} => objectives[1]: the objective in 'shop' cannot be reached after some shuffles
    {LEVER}; {LINKS}; {NO_TOOL} =>
    goals = [{{ kind = 'escape' }}]; exits = ['s3']; board.walls = [['s2', 's3']] => the exit 's3' cannot be reached
    goals = [{{ kind = 'occupy', zones = ['store'] }}]; {DOOR} => goals[0]: the zone 'store' cannot be reached
    goals = [{{ kind = 'neutralize_spawns' }}]; spawns = [{{ zone = 'shop' }}] => the spawn zone 'shop' cannot be
    goals = [{{ kind = 'open_doors' }}]; doors = [{{ between = ['shop', 'store'] }}] => cannot be reached or opened
    goals = [{{ kind = 'kill', zombie = 'runner' }}]; decks.zombie = [] => goals[0]: no runner can ever come
    goals = [{{ kind = 'kill', zombie = 'runner' }}]; {DOOR} =>
    goals = [{{ kind = 'kill' }}]; decks.zombie = []; {DOOR} =>
    goals = [{{ kind = 'kill' }}]; decks.zombie = []; decks.equipment = {{}} => no zombie can ever come
    goals = [{{ {DANGER} = 'red' }}]; losses = [{{ {DANGER} = 'orange' }}]; {DOOR} => lost at orange, on the way to red
    goals = [{{ {DANGER} = 'red' }}]; losses = [{{ {DANGER} = 'red' }}]; {DOOR} =>
    exits = ['s3'] => there is no escape goal
    starting_cards = ['katana']; survivors = [{{ name = 'a', hands = [] }}] => they are not dealt
    goals = [] => goals: there are none, so the mission cannot be won
    zombies = [{{ zone = 's2' }}] => zombies[0]: it places nothing in 's2'
    losses = [{{ kind = 'deaths', count = 2 }}]; survivors = [{{ name = 'a' }}] => 2 survivors cannot die
    losses = [{{ kind = 'deaths', count = 1 }}]; survivors = [{{ name = 'a' }}] =>

    content.items.pistol.deck = 4 => content.items.pistol: it has no ranged attack now
    content.items.pistol.deck = 0 => no ranged attack and no copy in the deck
    content.items.pistol = {{ deck = 4, dual = true, {GUN} }} =>
    content.items.pistol = {{ deck = 4, {GUN} }} => content.items.pistol: it has no dual mark now, since a new
    content.items.pistol = {{ deck = 4, ranged.dice = 2 }} => no range beyond its own zone
    content.items.pistol = {{ deck = 4, dual = true, melee.dice = 1 }} =>
    content.items.shotgun = {{ {GUN} }} => it has no copy in the deck now
    content.items.shotgun = {{ {GUN} }}; decks.equipment = {{ water = 1 }} =>
    content.items.shotgun.deck = 0 =>
    content.items.mas_shotgun = {{ pimpmobile = true, {GUN} }} => no melee attack
    content.items.evil_twins = {{ {GUN} }} => no pimpmobile
    content.items.evil_twins = {{ deck = 1, {GUN} }} =>
    content.items.molotov = {{ {GUN} }} => no made_of
    content.items.crowbar = {{ deck = 1, melee.dice = 2 }} => no opens_doors
    content.items.crowbar = {{ deck = 1, melee.dice = 2, opens_doors = 'loud' }} =>
    content.items.aaahh.deck = 8 => no ambush
    content.items.flashlight.deck = 3 => no extra_draws
    content.items.water.deck = 9 =>
    content.items.parcel.deck = 1 =>

    content.survivors.amy.yellow = 'hoard' => amy has no skill at blue, orange or red now
    content.survivors.amy.blue = ['tough'] =>
    content.survivors.x.blue = ['tough', 'Tough'] => content.survivors.x: tough is repeated (at blue)
    content.survivors.x = {{ blue = ['extra_range'], red = ['+1 max Range'] }} => repeated (at blue and red)
    content.survivors.x = {{ yellow = 'lucky', orange = ['lucky', 'loud'] }} => repeated (at yellow and orange)
    content.survivors.x = {{ orange = ['lucky', 'loud'], red = ['loud'] }} => repeated (at orange and red)
    content.survivors.x = {{ blue = ['free_move', 'extra_action'], orange = ['free_move'] }} =>
    content.survivors.x.blue = ['starts_with_pistol', 'starts_with_pistol'] =>
    survivors = [{{ name = 'a', skills = ['tough', 'tough'] }}] => survivors[0]: tough is repeated in skills
    survivors = [{{ name = 'a', skills = ['free_move', 'free_move'] }}] =>
    survivors = [{{ name = 'a', skills = ['loud'] }}]; content.survivors.a.yellow = 'loud' => comes again at yellow
    survivors = [{{ name = 'a', skills = ['loud'] }}]; content.survivors.a.orange = ['loud'] => a choice at orange
    survivors = [{{ name = 'a', xp = 19, skills = ['loud'] }}]; content.survivors.a.orange = ['loud'] =>
    survivors = [{{ name = 'a', xp = 19, skills = ['loud'] }}]; content.survivors.a.red = ['loud'] => a choice at red
    survivors = [{{ name = 'a', skills = ['free_move'] }}]; content.survivors.a.red = ['free_move'] =>
    survivors = [{{ name = 'a', xp = 7, skills = ['+1 Action'] }}] => 7 XP already give a the yellow extra_action
    survivors = [{{ name = 'a', xp = 6, skills = ['+1 Action'] }}] =>
    survivors = [{{ name = 'a', xp = 7, skills = ['+1 Action'] }}]; rules.danger_xp = [8, 19, 44] =>
    survivors = [{{ name = 'a', xp = 19, skills = ['+1 Action'] }}]; content.survivors.a.orange = ['+1 Action'] =>
    survivors = [{{ name = 'a', hands = [], skills = ['starts_with_rifle'] }}] => starts_with_rifle gives nothing
    survivors = [{{ name = 'a', hands = ['rifle'], skills = ['starts_with_rifle'] }}] =>
    survivors = [{{ name = 'wnada' }}] => starts with no skill; did you mean 'wanda'?

    goals = [{{ kind = 'occupy', zones = ['s1'] }}] => the game is over before its first decision. The survivors win
    goals = [{{ kind = 'carry', items = ['pistol', 'pistol'] }}]; max_players = 4 => with 2 or 3 playing, the game is
    goals = [{{ kind = 'carry', items = ['crowbar'] }}]; survivors = [{{ name = 'a' }}] => the game can be over
    goals = [{{ kind = 'carry', items = {RARE[:6]} }}]; starting_cards = {RARE} => the game can be over
    goals = [{{ kind = 'carry', items = {RARE[:7]} }}]; starting_cards = {RARE} =>
    losses = [{{ kind = 'overrun', zones = ['s3'] }}]; zombies = [{{ zone = 's3', walker = 1 }}] => The survivors lose
""")


@pytest.mark.parametrize(("lines", "message"), DOUBTS)
def test_warnings(lines, message):
    if "goals = " not in lines:
        lines += "; goals = [{ kind = 'survive', rounds = 3 }]"
    assert [message in warning for warning in mission(lines).warnings] == [True] * bool(message)
