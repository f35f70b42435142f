"""All that a player reads comes from the catalogue."""

import re
from pathlib import Path

import pytest
from babel.messages import Catalog, mofile
from babel.messages.extract import extract_from_dir
from support.terminal import answer_to, at_terminal, run

import zombicide as z


@pytest.fixture(scope="module")
def language(tmp_path_factory):
    """A catalogue in which the command line's own messages have lost all their letters."""
    catalogue = Catalog(locale="de")
    keywords, package = {"message": (1,), "plural_message": (1, 2)}, Path(z.__file__).parent
    files = [("_cli/**.py", "python"), ("_engine/typed.py", "python"), ("_board/game.py", "python")]
    for _, _, text, _, _ in extract_from_dir(package, files, keywords=keywords, directory_filter=lambda _: True):
        catalogue.add(text, blanked(text) if isinstance(text, str) else tuple(map(blanked, text)))
    catalogue.add("Move to {zone}", "Gehe nach {zone}")
    catalogue.add("{survivor} moves to {zone}.", "{survivor} geht nach {zone}.")
    catalogue.add("{origin} is a street, and only rooms and cars can be searched", "{origin} ist eine Straße")
    catalogue.add(z.Mission.load("first_steps").triggers[0].effects[0].text, "Ein Tipp.", context="text")
    path = tmp_path_factory.mktemp("words") / "de.mo"
    with path.open("wb") as file:
        mofile.write_mo(file, catalogue)
    return path


def blanked(text):
    return re.sub(r"(\{.*?\})|[A-Za-z]+", lambda found: found[1] or "§", text)


def english(text, *known):
    return set(re.findall("[A-Za-z]{2,}", text)) - set(known)


def test_events_refusals_tips_and_choices_are_translated(language):
    result = run("play", "first_steps", "--language", language, typing=["search", "move s2"])
    assert "Ein Tipp." in result.stdout
    assert "move s2 [Gehe nach s2]" in result.stdout
    assert answer_to(result, "search") == "s1 ist eine Straße"
    assert "Amy geht nach s2." in result.stdout
    assert f"--language={language}" in result.stdout
    assert "Amy geht nach s2." in run("replay", "zombicide-first-steps.json", "--language", language).stdout


def test_the_terminals_own_replies_hold_only_notation(language):
    typing = ["help", "0", "mvoe b", "move", "move d", "story x", "undo x", "quit x", "odds", "sight", "sight x"]
    typing += ["help xx", "hint", "save street.toml", "save"]
    result = run("play", "street.toml", "--language", language, "--budget", 5, typing=typing)
    usages = "look actions team forecast rules odds sight zombies hint story undo force save quit help"
    usages += " ZONE ACTION FILE NAME give up replace DEAD NEW"
    notation = "move shop shoot pistol melee fire axe pass noise mvoe xx Amy street toml zombicide json"
    for typed in typing:
        assert english(answer_to(result, typed), *usages.split(), *notation.split()) == set(), typed


def test_the_offer_the_guide_and_the_hand_over_are_translated(language):
    lines = at_terminal("play", "eaten", "--names", "Ann", "--language", language, typing=["3", ""])
    before_the_story = " ".join(lines).partition("Ann draws")[0]
    assert english(before_the_story, "Eaten", "by", "Zombies") == set()
    assert english(" ".join(lines[-2:])) == {"Ann"}


@pytest.mark.parametrize("command", ["play", "replay"])
@pytest.mark.parametrize(("given", "cause"), [("klingon", "choose en or zh"), ("none.mo", "none.mo: ")])
def test_a_bad_language_is_refused_at_once(command, given, cause):
    result = run(command, "street.toml", "--language", given)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--language: " in result.stderr
    assert cause in result.stderr
