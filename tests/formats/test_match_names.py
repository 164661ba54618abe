from datetime import date

import pytest

from poolcast.files.errors import InputError
from poolcast.formats.actual import Actual
from poolcast.formats.loading import load_tournament
from poolcast.formats.match_names import AmbiguousMatchError, MatchNames


def names_of(name):
    return MatchNames(Actual(load_tournament(name)))


def test_every_fixture_is_found_again_by_its_written_name():
    names = names_of("world-cup-2022")
    for index in range(64):
        match = names.of_fixture(index)
        assert names.read_question(names.question("score", *match), ["score"]) == ("score", match)
        assert names.actual.fixture_of[match.pairing] == index
        assert match.sides == names.actual.pairing(index)


def test_a_rematch_is_asked_about_until_a_stage_round_or_date_tells():
    names = names_of("world-cup-2022")
    with pytest.raises(AmbiguousMatchError) as asked:
        names.read("Croatia v Morocco")
    assert list(asked.value.choices) == ["group:Croatia v Morocco", "3P:Croatia v Morocco"]
    group, third_place = asked.value.choices.values()
    assert names.read("MD1: Croatia v Morocco") == group
    assert names.read("Croatia v Morocco (2022-11-23)") == group
    assert names.read("Croatia v Morocco (third place)") == third_place
    assert names.read("Croatia v Morocco", day=date(2022, 12, 17)) == third_place


def test_a_knockout_can_be_named_before_it_is_known():
    names = names_of("world-cup-2022")
    _, one = names.read_question("ko_score:final:Japan v Ghana", ["score"])
    _, other = names.read_question("ko_score:F:Ghana v Japan", ["score"])
    assert one.pairing == other.pairing
    assert one.turned != other.turned
    assert one.pairing not in names.actual.fixture_of


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("score:Japan v Ghana", "not a group match"),
        ("score:MD1:Japan v Spain", "not a match of"),
        ("ko_score:R32:Japan v Ghana", "has no last 32"),
        ("ko_score:XX:Japan v Ghana", "'XX' is not a stage"),
    ],
)
def test_a_name_that_fits_nothing_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        names_of("world-cup-2022").read_question(text, ["score"])
