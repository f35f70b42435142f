"""The shipped catalogues are whole and up to date, and a user's own is checked as it is loaded."""

import ast
import io
import runpy
import sys
import warnings
from pathlib import Path
from types import SimpleNamespace

import pytest
from babel.messages import mofile
from support.catalogues import compiled
from support.terminal import run

import zombicide as z
from zombicide import _catalogues, render
from zombicide._text.messages import placeholders

tool = SimpleNamespace(**runpy.run_path(Path(__file__).parents[2] / "tools" / "update_catalogues.py"))
SHIPPED = sorted(tool.LOCALE.glob("*/LC_MESSAGES/zombicide.po"))
MOVED = z.events.SurvivorMoved("amy", "a1", "a2", ())
MOVES = "{survivor} moves to {zone}."


@pytest.fixture(scope="module")
def template():
    return tool.gather()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {name for form in forms(text) for name in placeholders(form)}


def entries(catalogue):
    return {(message.context, *forms(message.id)) for message in catalogue if message.id}


def texts_in(data):
    return {(each.context, *forms(each.id)): each.string for each in mofile.read_mo(io.BytesIO(data)) if each.id}


def test_the_template_has_every_message(template):
    assert entries(tool.read(tool.TEMPLATE)) == entries(template), "run make words"
    english = Path(_catalogues.ENGLISH_CATALOGUE).read_bytes()
    assert texts_in(english) == texts_in(tool.compiled(tool.in_english(template))), "run make words"


def test_every_message_is_a_literal_that_can_be_gathered(template):
    gathered = entries(template)
    for path in tool.LOCALE.parent.rglob("*.py"):
        if "message(" not in (source := path.read_text(encoding="utf-8")):
            continue
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("message", "plural_message"):
                texts = node.args[: 1 if node.func.id == "message" else 2]
                assert all(isinstance(text, ast.Constant) for text in texts), f"{path}:{node.lineno}"
                assert (None, *(text.value for text in texts)) in gathered


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.parts[-3])
def test_a_translation_has_every_message_with_its_fields(path, template):
    catalogue = tool.read(path)
    assert entries(catalogue) == entries(template), "run make words"
    for message in (each for each in catalogue if each.id):
        assert all(forms(message.string)) and not message.fuzzy, message.id
        if message.context in (None, "list", "clauses"):
            assert fields(message.string) == fields(message.id), message.id
    assert texts_in(tool.compiled(catalogue)) == texts_in(path.with_suffix(".mo").read_bytes()), "run make words"
    assert "odel-translated" in catalogue.header_comment


def test_a_catalogue_of_the_users_own_needs_no_babel(tmp_path, monkeypatch):
    sentences = {MOVES: "{survivor} läuft nach {zone}.", "{survivor} finds {item:a}.": "{survivor} findet {item:acc}."}
    path = compiled(tmp_path, "de", sentences, name={"Chainsaw": "Kettensäge"}, acc={"Chainsaw": "eine Kettensäge"})
    monkeypatch.setitem(sys.modules, "babel.messages", None)
    words = z.Words(path)
    assert words.say(MOVED) == "Amy läuft nach a2."
    assert words.say(z.events.CardDrawn("amy", "chainsaw", "deck")) == "Amy findet eine Kettensäge."
    assert (words.title("chainsaw"), words.explain("Kettensäge")) == ("Kettensäge", z.Words().explain("chainsaw"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("nach {Zone}", r"has \{Zone\}, which that message lacks"),
        ("nach {zone.x}", "which that message lacks"),
        ("nach {zone", "stray brace"),
        ("\x1b[2J", r"U\+001B"),
        ("\u202e{zone}", r"U\+202E"),
    ],
)
def test_a_bad_translation_is_refused_at_once(tmp_path, text, cause):
    with pytest.raises(z.ZombicideError, match=cause):
        z.Words(compiled(tmp_path, "de", {MOVES: text}))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data.replace(b"(n != 1)", b"(10 % n)"), "by zero"),
        (lambda data: data.replace("ä".encode(), b"\xe4 "), "utf-8"),
        (lambda data: b'msgid "Hello"', "not compiled; compile it with 'pybabel compile"),
        (lambda data: b"", "damaged"),
    ],
)
def test_a_bad_file_is_refused_at_once(tmp_path, damage, cause):
    path = compiled(tmp_path, "de", {MOVES: "läuft"})
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(z.ZombicideError, match=cause):
        z.Words(path)


@pytest.mark.parametrize("mark", "\u200b\u200e\u200f\u061c\u2060\ufeff\u202a\u202b\u202c\u2066\u2067\u2068\u2069")
def test_word_breaks_and_direction_marks_are_kept_and_never_spelt_out(tmp_path, monkeypatch, mark):
    monkeypatch.chdir(tmp_path)
    sentences = {MOVES: f"{mark}{{survivor}} ไป{mark}ที่ {{zone}}"}
    path = compiled(tmp_path, "th", sentences, name={"Chainsaw": f"เลื่อย{mark}ยนต์", "Walker": f"{mark}ผี"})
    words = z.Words(path)
    assert words.say(MOVED) == f"{mark}Amy ไป{mark}ที่ a2"
    assert words.explain("เลื่อยยนต์") == z.Words().explain("chainsaw")
    shown = run("play", "first_steps", "--language", path, typing=["move s2"]).stdout
    assert "ที่ s2" in shown and "\\u" not in shown
    assert "\N{DOTTED CIRCLE}" not in render.text(z.Game("tutorial", seed=1), language=path, width=20)


@pytest.mark.parametrize("messages", [{}, {"Another program's {}": "Ein {\x07"}, {MOVES: MOVES}, {MOVES: " "}])
def test_a_catalogue_that_translates_nothing_is_noticed(tmp_path, messages):
    path = compiled(tmp_path, "ru", messages)
    with pytest.warns(UserWarning, match="translates none"):
        assert z.Words(path).say(MOVED) == str(MOVED)
    with warnings.catch_warnings(action="always"):
        assert run("show", "tutorial", "--language", path).stderr.count("translates none") == 1


def test_the_names_of_ones_own_content_are_something(tmp_path):
    with warnings.catch_warnings(action="error"):
        assert z.Words(compiled(tmp_path, "de", name={"Zapper": "Blitzer"})).title("zapper") == "Blitzer"


@pytest.mark.parametrize(
    ("language", "tags"),
    [
        ("zh", "zh_CN zh-cn zh_SG zh-Hans zh-Hans-SG zh_Hans_HK ZH-MY zh_CN.UTF-8 zh_CN@pinyin zh-CHS cmn-Hans-CN"),
        ("zh", "zh-CN-u-rg-tw zho"),
        ("en", "EN en-GB en_US.UTF-8 en-Latn-US en@quot C C.UTF-8 POSIX"),
    ],
)
def test_the_usual_spellings_of_a_language(language, tags):
    assert {z.Words(tag).say(MOVED) for tag in tags.split()} == {z.Words(language).say(MOVED)}


@pytest.mark.parametrize(
    ("language", "cause"),
    [
        ("fr", "choose en or zh"),
        ("", "choose en or zh"),
        *((tag, "only Simplified") for tag in ("zh-TW", "zh_HK.UTF-8", "zh-Hant", "zh-Hant-CN")),
        (3, "a code or a path"),
        ("no.mo", "no.mo"),
        *((name, "pybabel compile") for name in (SHIPPED[0], "DE.PO", "en.pot")),
    ],
)
def test_an_unknown_language_is_refused(language, cause):
    with pytest.raises(z.ZombicideError, match=cause):
        z.Words(language)
