import re
from pathlib import Path

import pytest
from babel.messages import Catalog, mofile
from babel.messages.extract import extract_from_dir

import zombicide


def _in_chinese(text):
    """Each Latin word outside the fields becomes two Chinese characters, with no spaces between them."""
    parts = re.split(r"(\{.*?\})", text)
    parts[::2] = [re.sub(r" ?[A-Za-z'-]+ ?", "汉字", part).replace(".", "。") for part in parts[::2]]
    return "".join(parts)


@pytest.fixture(scope="session")
def chinese(tmp_path_factory):
    """The path of a catalogue that has every message of the pictures, and a few names and words."""
    catalogue = Catalog(locale="zh_CN", fuzzy=False)
    folder = Path(zombicide.__file__).with_name("render")
    for _, _, text, _, _ in extract_from_dir(folder, keywords={"message": (1,), "plural_message": (1, 2)}):
        catalogue.add(text, _in_chinese(text) if isinstance(text, str) else (_in_chinese(text[0]),))
    catalogue.add("Player {number}", "玩家{number}")
    catalogue.add("Walker", "行尸", context="name")
    catalogue.add("blue", "蓝色", context="word")
    catalogue.add("Corner", "街角", context="text")
    path = tmp_path_factory.mktemp("words") / "zh.mo"
    with path.open("wb") as file:
        mofile.write_mo(file, catalogue)
    return path
