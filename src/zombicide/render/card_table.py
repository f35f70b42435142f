"""Draws the table of Eaten by Zombies! as text. All of it comes from the view of one seat."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from zombicide import eaten
from zombicide._eaten.game import KIND
from zombicide._engine.records import Action
from zombicide._text.messages import Message, message, plural_message, sentences
from zombicide.eaten import actions
from zombicide.render import labels
from zombicide.render.lettering import columns, shortened
from zombicide.render.lines import BOLD, FAINT, Line, Word, line_width, packed, paragraph
from zombicide.render.translator import Language, Translator

#: What a threat of each level does.
THREATS = {
    1: message("each survivor discards two cards before refilling"),
    2: message("its owner adds zombies whatever their attrition"),
    4: message("its owner may add a zombie on any survivor's turn"),
    6: message("its owner may draw up to six zombies"),
    8: message("survivors cannot add zombies"),
}
_ACTIVE, _ZOMBIE, _EFFECT = "1;36", "1;31", "32"
_GAP = 2  # between two columns
_LONGEST_SEAT = 24

#: Lays something out at a given width.
Block = Callable[[int], list[Line]]
#: A label, and what goes beside it.
Entry = tuple[Word, Block]


def describe_card(cards: eaten.Cards, card: str) -> Message:
    """What a card does, in a few words."""
    if card not in cards.swag:
        return message("attrition {attrition}", attrition=cards.zombies[int(card.removeprefix("zombie_"))].attrition)
    swag = cards.swag[card]
    return message("{effects} ({tag})", effects=swag, tag=swag.tags) if swag.tags else swag._message()


def card_note(cards: eaten.Cards, view: eaten.View, action: Action) -> Message | str:
    """What a choice needs, costs or does."""
    match action:
        case actions.Fight():
            return message("{total} kills all", total=sum(view.horde))
        case actions.Flee():
            return message("{total} gets away", total=view.attrition)
        case actions.Buy(card):
            return message("costs {cost}: {effects}", cost=view.costs[card], effects=describe_card(cards, card))
        case actions.Play(card) | actions.Discard(card) | actions.Steal(_, card) | actions.Lose(_, str(card)):
            return describe_card(cards, card)
        case actions.Add(level):
            return describe_card(cards, f"zombie_{level}")
        case actions.Threat(level):
            return THREATS[level]
    return ""


def card_table(game: eaten.Game, player: int | None, language: Language, width: int) -> list[Line]:
    view, words = game.view(player), Translator(language, KIND.glossary(game))
    lines = [*paragraph(_heading(view, words), width), *_seats(view, words, width), []]
    lines += _entries(list(_middle(view, words)), width)
    if player is not None and (hand := view.players[player].hand):
        lines += [[], *paragraph([Word(words.say(message("Hand of {player}", player=player)), BOLD)], width)]
        cards = [
            (Word(words.field("cards", {card: count})), _block([describe_card(game.cards, card)], words, _EFFECT))
            for card, count in Counter(hand).items()
        ]
        lines += [[Word(" " * _GAP), *line] for line in _entries(cards, width - _GAP)]
    if view.outcome:
        lines += [[], *paragraph([Word(words.say(view.outcome), BOLD)], width)]
    return lines


def _heading(view: eaten.View, words: Translator) -> Iterator[Word]:
    yield Word(words.say(message("Eaten by Zombies!")), BOLD)
    yield Word(f"· {words.say(labels.round_number(view.round))}")
    if view.active is not None:
        yield from (Word("·"), Word(words.say(message("{player}'s turn", player=view.active)), _ACTIVE))


def _seats(view: eaten.View, words: Translator, width: int) -> list[Line]:
    """Each seat's numbers of cards, and then whatever else is known of it."""
    headings = message("Cards owned"), message("In hand"), message("In deck"), message("Discarded")
    rows = [[Word(""), *(Word(words.say(heading), FAINT) for heading in headings)]]
    in_words: list[Entry] = []
    for seat, player in enumerate(view.players):
        name = shortened(words.field("player", seat), min(_LONGEST_SEAT, width - 2))
        label = Word(f"> {name}", _ACTIVE) if seat == view.active else Word(f"  {name}")
        if player.status == "survivor":
            counts = [player.cards_owned, player.hand_size, player.deck_size, sum(player.discards.values())]
            rows.append([label, *(Word(str(count)) for count in counts)])
        else:
            rows.append([label, Word("-"), Word(str(player.hand_size)), Word("-"), Word("-")])
        in_words.append((label, _block([card_counts(player)], words)))
    lines = _aligned(rows)
    if line_width(lines[0]) > width:
        lines = _entries(in_words, width)
    for seat, player in enumerate(view.players):
        lines += paragraph([Word(words.say(note.filled(player=seat))) for note in seat_notes(player)], width)
    return lines


def card_counts(player: eaten.PlayerView) -> Message:
    if player.status == "zombie":
        return message("{hand} in hand", hand=player.hand_size)
    counts = message("{owned} owned: {hand} in hand, {deck} in deck, {discards} discarded", owned=player.cards_owned)
    return counts.filled(hand=player.hand_size, deck=player.deck_size, discards=sum(player.discards.values()))


def seat_notes(player: eaten.PlayerView) -> Iterator[Message]:
    if player.status == "zombie":
        yield message("{player} has been eaten, and plays as a zombie.")
    if player.hand is None and player.known:
        yield message("{player} is known to hold {cards:and}.", cards=Counter(player.known))
    if player.must_discard:
        yield message("{player} must discard two cards before refilling.")


def _middle(view: eaten.View, words: Translator) -> Iterator[Entry]:
    """What lies between the players."""

    def entry(label: Message, block: Block) -> Entry:
        return Word(words.say(label), BOLD), block

    yield entry(message("Horde"), partial(_horde, view, words))
    if view.mode:
        yield entry(message("This turn"), _block([this_turn(view)], words))
    if threats := threats_in_play(view):
        yield entry(message("Threats"), _block(threats, words))
    yield entry(message("Zombies"), _block([zombie_deck(view)], words))
    yield entry(message("Supply"), partial(_supply, view, words))


def this_turn(view: eaten.View) -> Message:
    choice = message("{player} fights.") if view.mode == "fight" else message("{player} flees.")
    played = view.played and message("In play: {cards}.", cards=Counter(view.played))
    return sentences(choice.filled(player=view.active), played)


def threats_in_play(view: eaten.View) -> list[Message]:
    return [
        message("Level {level}, from {player}: {effect}.", level=level, player=seat, effect=THREATS[level])
        for seat, player in enumerate(view.players)
        for level in dict.fromkeys(player.threats)
    ]


def totals_needed(view: eaten.View) -> Message:
    needed = message("Kill all with fight {fight}, or get away with flee {attrition} (their attrition).")
    return needed.filled(fight=sum(view.horde), attrition=view.attrition)


def _horde(view: eaten.View, words: Translator, width: int) -> list[Line]:
    if not view.horde:
        return _block([message("No zombies.")], words)(width)
    meaning = plural_message("a zombie of this level", "zombies by level; the last is fought first", len(view.horde))
    cards = [*(Word(f"[{level}]", _ZOMBIE) for level in view.horde), Word(words.say(meaning), FAINT)]
    return paragraph(cards, width) + _block([totals_needed(view)], words)(width)


def zombie_deck(view: eaten.View) -> Message:
    on_top = [f"zombie_{level}" if level else message("unseen") for level in view.returned]
    return sentences(
        message("{deck} in the deck, {discards} discarded.", deck=view.zombie_deck, discards=view.zombie_discards),
        on_top and message("On top, the next first: {cards}.", cards=on_top),
    )


def _supply(view: eaten.View, words: Translator, width: int) -> list[Line]:
    cost_of = view.costs.__getitem__
    entries: list[Entry] = []
    for cost, cards in groupby(sorted(view.supply, key=cost_of), key=cost_of):
        piles = [Word(words.field("cards", {card: view.supply[card]})) for card in cards]
        entries.append((Word(words.say(message("cost {cost}", cost=cost)), FAINT), partial(packed, piles, gap=_GAP)))
    return _entries(entries, width) if entries else _block([message("Sold out.")], words)(width)


def _block(paragraphs: Iterable[Message], words: Translator, style: str = "") -> Block:
    said = [Word(words.say(each), style) for each in paragraphs]
    return lambda width: [line for each in said for line in paragraph([each], width)]


def _aligned(rows: Sequence[Line]) -> list[Line]:
    """A table whose first column is set to the left, and the others to the right."""
    widths = [max(columns(cell.text) for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        spare = [width - columns(cell.text) for cell, width in zip(row, widths, strict=True)]
        line = [row[0], Word(" " * spare[0])]
        for cell, padding in zip(row[1:], spare[1:], strict=True):
            line += [Word(" " * (_GAP + padding)), cell]
        lines.append(line)
    return lines


def _entries(entries: Sequence[Entry], width: int) -> list[Line]:
    """Each label with its text beside it, or below it if that would leave the text less than half of the width."""
    indent = max(columns(label.text) for label, _ in entries) + _GAP
    beside = indent <= width // 2
    indent = indent if beside else _GAP
    lines = []
    for label, block in entries:
        body = [[Word(" " * indent), *line] for line in block(width - indent)]
        if beside and body:
            body[0][:1] = [label, Word(" " * (indent - columns(label.text)))]
        else:
            lines += paragraph([label], width)
        lines += body
    return lines
