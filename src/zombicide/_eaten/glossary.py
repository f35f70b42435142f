"""What the card game's cards do, in words. It is written from their figures, so a user's cards get it too."""

from zombicide._eaten.cards import Cards, Swag
from zombicide._text.messages import Entry, Glossary, Message, message, sentences, story


def glossary(cards: Cards) -> Glossary:
    entries = {name: Entry(card.title, _explain(card)) for name, card in cards.swag.items()}
    for level, zombie in cards.zombies.items():
        explanation = message(
            "Killing it takes {level} of a fight total. Its attrition is {attrition}: "
            "it adds that much to the flee total needed, and to the cards at stake."
        )
        entries[f"zombie_{level}"] = Entry("", explanation.filled(level=level, attrition=zombie.attrition))
    return entries


def _explain(card: Swag) -> Message:
    return sentences(
        card.text and story(card.text),
        message("It costs {cost}. When played: {effects}.", cost=card.cost, effects=card),
        card.tags and message("It counts as {tag:and}.", tag=card.tags),
    )
