import pytest

from poolcast.files.text import read_text

TEXTS = ["José,Japón\n", "€é", "Ana,2 – 0\n", "# coding: cp1252\nÑ,ñ\n" * 40]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", TEXTS)
def test_text_is_read_as_it_was_saved(tmp_path, text, encoding):
    (tmp_path / "in.csv").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "in.csv") == text


def test_flags_are_not_taken_for_another_encoding(tmp_path):
    (tmp_path / "in.csv").write_text("🇸🇳 v 🇳🇱", encoding="utf-8")
    assert read_text(tmp_path / "in.csv") == "🇸🇳 v 🇳🇱"
