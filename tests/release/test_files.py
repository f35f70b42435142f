"""The shipped missions and cards keep their data, and files that the release read still mean the same."""

import pytest

import zombicide as z
from release import content
from release.recordings import FILES, differences, recorded
from zombicide import eaten


@pytest.mark.parametrize("name", recorded("missions"))
def test_a_mission_keeps_its_data(name):
    assert list(differences(recorded("missions")[name], content.describe_mission(name))) == []


@pytest.mark.parametrize("name", recorded("cards"))
def test_a_set_of_cards_keeps_its_data(name):
    assert list(differences(recorded("cards")[name], content.describe_cards(name))) == []


def test_the_standard_box_keeps_its_data():
    assert list(differences(recorded("box"), content.describe_box())) == []


@pytest.mark.parametrize("encoding", content.ENCODINGS)
@pytest.mark.parametrize(("reader", "file"), [(z.Mission, "newcomers.toml"), (eaten.Cards, "cards.toml")])
def test_a_file_means_the_same_however_it_was_saved(reader, file, encoding, tmp_path):
    expected = reader.load(FILES / file)
    for name, raw in content.spellings(file, encoding):
        (tmp_path / name).write_bytes(raw)
        assert reader.load(tmp_path / name) == reader.loads(raw) == expected, name


@pytest.mark.parametrize("encoding", content.ENCODINGS)
def test_an_included_file_in_any_encoding(encoding, tmp_path):
    mission, heading, survivors = (FILES / "newcomers.toml").read_text("utf-8").partition("[content.survivors]")
    (tmp_path / "mission.toml").write_text(f'include = ["survivors.toml"]\n{mission}', encoding="utf-8")
    (tmp_path / "survivors.toml").write_bytes(content.encoded(heading + survivors, encoding))
    assert z.Mission.load(tmp_path / "mission.toml") == z.Mission.load(FILES / "newcomers.toml")
