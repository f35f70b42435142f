"""The table of Eaten by Zombies! in sentences. All of it comes from the view of one seat."""

from collections import Counter
from collections.abc import Iterator

from zombicide import eaten
from zombicide._text.messages import Message, clauses, message, sentences
from zombicide.render import card_table, labels


def describe_table(cards: eaten.Cards, view: eaten.View) -> Iterator[Message]:
    turn = view.active is not None and message("{player}'s turn", player=view.active)
    yield message("Eaten by Zombies!")
    yield from _cards(cards, view)
    yield clauses(labels.round_number(view.round), turn)
    for seat, player in enumerate(view.players):
        yield _seat(seat, player)
    discarded = Counter(f"zombie_{level}" for level in view.discarded_levels)
    levels = discarded and message("Zombie discards: {cards}.", cards=discarded)
    yield labels.headed(message("Zombies"), sentences(card_table.zombie_deck(view), levels))
    yield from (labels.headed(message("Threats"), threat) for threat in card_table.threats_in_play(view))
    if view.horde:
        horde = message("Horde, by level, in the order in which it is fought: {levels}.", levels=view.horde[::-1])
        yield sentences(horde, card_table.totals_needed(view))
    else:
        yield labels.headed(message("Horde"), message("No zombies."))
    if view.mode:
        yield card_table.this_turn(view)


def _cards(cards: eaten.Cards, view: eaten.View) -> Iterator[Message]:
    """What each card of this game does, and what it costs if it is on sale."""
    owned = {card for player in view.players for card in player.owned if card in cards.swag}
    for card in sorted(owned | view.supply.keys(), key=lambda card: (view.costs[card], card)):
        effects = card_table.describe_card(cards, card)
        if card in view.supply:
            on_sale = message("{card}: {effects}. Costs {cost}, {left} left.", cost=view.costs[card])
            yield on_sale.filled(card=card, effects=effects, left=view.supply[card])
        else:
            yield message("{card}: {effects}.", card=card, effects=effects)
    levels = [
        message("{level} (attrition {attrition}, x{copies})", level=level, attrition=view.attritions[level], copies=n)
        for level, n in view.zombie_copies.items()
    ]
    yield labels.headed(message("Zombie levels"), clauses(*levels))


def _seat(seat: int, player: eaten.PlayerView) -> Message:
    hidden = player.hand is None and player.hidden_zombies
    return sentences(
        message("{player}: {counts}.", player=seat, counts=card_table.card_counts(player)),
        player.hand is not None and message("Your hand: {cards}.", cards=Counter(player.hand)),
        player.owned and message("All their cards: {cards}.", cards=player.owned),
        player.discards and message("Their discards: {cards}.", cards=player.discards),
        *(note.filled(player=seat) for note in card_table.seat_notes(player)),
        hidden and message("Other cards in hand known to be zombies: {count}.", count=hidden),
    )
