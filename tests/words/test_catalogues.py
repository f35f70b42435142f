"""The shipped catalogues are whole and up to date, and a user's own is checked as it is loaded."""

import ast
import io
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from babel.messages import mofile

import zombicide as z
from zombicide._support.messages import placeholders

tool = SimpleNamespace(**runpy.run_path(Path(__file__).parents[2] / "tools" / "update_catalogues.py"))
SHIPPED = sorted(tool.LOCALE.glob("*/LC_MESSAGES/zombicide.po"))
MOVED = z.events.SurvivorMoved("amy", "a1", "a2")
GERMAN = """
msgid ""
msgstr "Language: de\\nContent-Type: text/plain; charset=UTF-8\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "{survivor} moves to {zone}."
msgstr "{survivor} läuft nach {zone}."

msgid "{survivor} finds {item:a}."
msgstr "{survivor} findet {item:accusative}."

msgctxt "name"
msgid "Chainsaw"
msgstr "Kettensäge"

msgctxt "accusative"
msgid "Chainsaw"
msgstr "eine Kettensäge"
"""


@pytest.fixture(scope="module")
def template():
    return tool.gather()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def fields(text):
    return {name for form in forms(text) for name in placeholders(form)}


def entries(catalogue):
    return {(message.context, *forms(message.id)) for message in catalogue if message.id}


def texts_in(compiled):
    return {(each.context, *forms(each.id)): each.string for each in mofile.read_mo(io.BytesIO(compiled)) if each.id}


def test_the_template_has_every_message(template):
    assert entries(tool.read(tool.TEMPLATE)) == entries(template), "run make words"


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


@pytest.mark.parametrize("as_saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_catalogue_of_the_users_own(tmp_path, as_saved):
    (tmp_path / "de.po").write_bytes(as_saved(GERMAN))
    words = z.Words(tmp_path / "de.po")
    assert words.say(MOVED) == "Amy läuft nach a2."
    assert words.say(z.events.CardDrawn("amy", "chainsaw", "deck")) == "Amy findet eine Kettensäge."
    assert (words.title("chainsaw"), words.explain("Kettensäge")) == ("Kettensäge", z.Words().explain("chainsaw"))
    assert words.say(z.events.TurnBegan("amy")) == "It is Amy's turn."


def test_a_compiled_catalogue_needs_no_babel(tmp_path, monkeypatch):
    (tmp_path / "de.po").write_text(GERMAN, encoding="utf-8")
    (tmp_path / "de.mo").write_bytes(tool.compiled(tool.read(tmp_path / "de.po")))
    monkeypatch.setitem(sys.modules, "babel.messages", None)
    assert z.Words(str(tmp_path / "de.mo")).say(MOVED) == "Amy läuft nach a2."
    with pytest.raises(z.ZombicideError, match=r"needs Babel: pip install 'zombicide\[translate\]'"):
        z.Words(tmp_path / "de.po")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("de.po", GERMAN.replace("nach {zone}", "nach {Zone}").encode(), r"has \{Zone\}, which that message lacks"),
        ("de.po", GERMAN.replace("nach {zone}", "nach {zone.x}").encode(), "which that message lacks"),
        ("de.po", GERMAN.replace("nach {zone}", "nach {zone").encode(), "stray brace"),
        ("de.po", GERMAN.encode("cp1252"), "utf-8"),
        ("de.po", GERMAN.replace("(n != 1)", "1 % n").encode(), "by zero"),
        ("de.po", GERMAN.replace("Language: de", "PO-Revision-Date: 1\\n 2\\nLanguage: de").encode(), "a date"),
        ("de.po", b"Hello", "Unknown or misformatted keyword"),
        ("de.mo", b"Hello, world", "Bad magic number"),
        ("de.mo", b"", "de.mo: "),
    ],
)
def test_a_bad_catalogue_is_refused_at_once(tmp_path, name, data, cause):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(z.ZombicideError, match=cause):
        z.Words(tmp_path / name)


@pytest.mark.parametrize(
    ("language", "cause"), [("fr", "choose en or zh"), (3, "a code or a path"), ("no.mo", "no.mo")]
)
def test_an_unknown_language_is_refused(language, cause):
    with pytest.raises(z.ZombicideError, match=cause):
        z.Words(language)
