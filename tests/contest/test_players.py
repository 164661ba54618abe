import pytest

from poolcast.teams.players import nearly_same_player, same_player


@pytest.mark.parametrize(
    ("name", "same", "near", "other"),
    [
        (
            "Son Heung-min",
            ["Son", "Son Heungmin", "Heung-Min Son", "Heungmin Son", "H. Son"],
            ["Min"],
            ["Akram Afif, Mehdi Taremi, Son Heung-min"],
        ),
        ("Lee Kang-in", ["Lee", "Kangin Lee"], ["Kang"], []),
        (
            "Harry Kane",
            ["kane", "Kane, Harry", "H Kane", "Harry Kane (England)"],
            ["Harry", "Kane (England)", "Kaine"],
            ["Harry Kane or Mbappé", "Messi"],
        ),
        ("Kim Little", ["Little"], ["Kim"], []),
        ("Trent Alexander-Arnold", ["Alexander-Arnold", "Arnold"], ["Trent"], []),
        ("Mbappé", ["Kylian Mbappe"], ["Mbape"], ["Kane/Mbappé"]),
        ("Vinícius Júnior", ["Vinicius Jr"], ["Vini Jr"], ["Jr"]),
    ],
)
def test_what_counts_as_a_player_and_what_is_asked_about(name, same, near, other):
    assert [typed for typed in (*same, *near, *other) if same_player(typed, name)] == same
    assert [typed for typed in (*near, *other) if nearly_same_player(typed, name)] == near
