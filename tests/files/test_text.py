import pytest

from poolcast.files.reading import read_text
from poolcast.files.wording import ordinal

TEXTS = ["José,Japón\n", "€é", "Ana,2 – 0\n", "# coding: cp1252\nÑ,ñ\n" * 40]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", TEXTS)
def test_text_is_read_as_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "in.csv").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "in.csv") == text


def test_flags_are_not_taken_for_another_encoding(tmp_path):
    (tmp_path / "in.csv").write_text("🇸🇳 v 🇳🇱", encoding="utf-8")
    assert read_text(tmp_path / "in.csv") == "🇸🇳 v 🇳🇱"


@pytest.mark.parametrize(
    "place", ["1st", "2nd", "3rd", "4th", "11th", "13th", "21st", "111th", "112th", "123rd"]
)
def test_places_have_their_english_endings(place):
    assert ordinal(int(place[:-2])) == place
