"""What advice says of itself is true."""

import pytest
from making import CUP, SIX_TEAMS, rulebook


@pytest.mark.parametrize(("line", "method"), [("outcome", "exact"), ("outcome and alone", "search")])
def test_an_entry_is_called_exact_only_if_no_payout_rests_on_imagined_rivals(cli, line, method):
    rules = rulebook(SIX_TEAMS, f"outcomes: {{matches: group, lines: {{{line}: 3}}}}")
    assert cli("pick --rivals 5 --sims 256 --format json", rules).json["method"] == method


@pytest.mark.parametrize(
    ("cup", "matches", "is_said"),
    [(SIX_TEAMS, "all", True), (SIX_TEAMS, "group", False), (CUP, "all", False)],
    ids=["left out", "not asked", "partly in"],
)
def test_knockout_picks_are_said_to_be_left_out_only_if_they_are(cli, cup, matches, is_said):
    rules = rulebook(cup, f"scores: {{matches: {matches}, lines: {{exact: 3}}}}", top="knockout_score: 120")
    assert ("before knockout picks" in cli("pick --sims 256", rules).out) == is_said
