"""What a catalogue leaves out stays good English."""

import pytest
from support.catalogues import compiled, template
from support.games import new_game, play_out

import zombicide as z
from zombicide._text.messages import Message, clauses, message, plural_message, sentences

KILLS = "{survivor} kills {count} {zombie} in {zone}."
JOINTS = {"{before} {after}": "{before}{after}", "{before}, {after}": "{before}、{after}"}


def kills(count, zombie="walker"):
    return z.events.ZombiesKilled("amy", "a1", zombie, count)


def figures(count, zombie):
    return plural_message("{count} {zombie}", "{count} {zombie:plural}", count, zombie=zombie)


@pytest.mark.parametrize("language", ["de", "fr", "ru", "ja", "ar", None])
@pytest.mark.parametrize("which", ["downtown", "eaten"])
def test_a_sentence_that_is_left_out_is_english_whatever_else_is_translated(tmp_path, language, which):
    parts = {context: {} for context in ("name", "word", "list", "clauses")}
    for entry in template():
        if entry.context in parts:
            parts[entry.context][entry.id] = f"§{entry.id}"
    sentence_parts = {"Player {number}": "§{number}", "nothing": "§", "Level {level} Zombie": "§{level}"}
    words = z.Words(compiled(tmp_path, language, sentence_parts, **parts))
    game = [*play_out(new_game(which))][-1]
    # A decision is only a seat and an action, which has no words of its own.
    events = [event for event in game.events(player=0) if event.kind != "answered"]
    assert len(events) > 50
    assert [words.say(event) for event in events] == [str(event) for event in events]


def test_only_the_forms_of_a_plural_that_are_empty_are_english(tmp_path):
    words = z.Words(compiled(tmp_path, "ru", {KILLS: ("", "{survivor}: {count} зомби", "")}))
    assert words.say(kills(3)) == "Amy: 3 зомби"
    assert [words.say(kills(count)) for count in (1, 5, 21)] == [str(kills(count)) for count in (1, 5, 21)]


def test_a_translated_sentence_takes_english_names_without_english_grammar(tmp_path):
    translated = {"{survivor} finds {item:a}.": "{survivor} findet {item:a}.", "Next: {prompt}": "Dann: {prompt}"}
    words = z.Words(compiled(tmp_path, "de", translated))
    assert words.say(z.events.CardDrawn("amy", "chainsaw", "deck")) == "Amy findet Chainsaw."
    assert words.say(message("Next: {prompt}", prompt=kills(2))) == "Dann: Amy kills 2 Walkers in a1."
    assert words.title("starts_with_pistol") == "Starts with a Pistol"


def test_a_statement_keeps_its_translation_in_an_english_sentence_and_a_phrase_does_not(tmp_path):
    translated = {"Who goes next?": "Wer ist dran?", "{count} survivor": ("einer", "{count} Überlebende")}
    words = z.Words(compiled(tmp_path, "de", translated))
    assert words.say(message("Next: {prompt}", prompt=z.Game("tutorial").prompt)) == "Next: Wer ist dran?"
    party = plural_message("{count} survivor", "{count} survivors", 3)
    assert words.say(party) == "3 Überlebende"
    assert words.say(message("escape with {party}", party=party)) == "escape with 3 survivors"


def test_a_message_without_words_leaves_the_language_to_each_part(tmp_path):
    path = compiled(tmp_path, "ja", {"That is noisy.": "うるさい。"}, name={"Walker": "歩行者"}, list=JOINTS)
    words = z.Words(path)
    assert [words.say(figures(2, name)) for name in ("walker", "fatty")] == ["2 歩行者", "2 Fatties"]
    noisy, dual = message("That is noisy."), message("It never moves.")
    assert words.say(sentences(noisy, dual, dual)) == "うるさい。It never moves. It never moves."
    assert words.say(clauses(figures(1, "fatty"), figures(3, "runner"))) == "1 Fatty, 3 Runners"
    assert words.say(Message("{zombies}", {"zombies": {"walker": 2, "fatty": 1}})) == "歩行者 x2、Fatty"


def test_a_translation_may_be_the_same_as_the_english(tmp_path):
    words = z.Words(compiled(tmp_path, "de", {"{xp} XP ({level})": "{xp} XP ({level})"}, word={"red": "rot"}))
    assert words.say(message("{xp} XP ({level})", xp=50, level="red")) == "50 XP (rot)"


def test_an_english_catalogue_renames(tmp_path):
    words = z.Words(compiled(tmp_path, "en_GB", name={"Walker": "Shambler"}))
    assert words.say(kills(2)) == "Amy kills 2 Shamblers in a1."
