import json
import re

import jsonschema
import pytest
import yaml
from making import TOP, rulebook, write

from poolcast.contest.rulebook import bundled_rulebooks, find_rulebook, json_schema
from poolcast.files.documents import read_document


def test_every_fault_is_listed_at_once_with_its_line_and_mend(cli):
    rules = rulebook(
        "euro-2024",
        "champoin: {points: 3}",
        "reach: {stage: final, eahc: 2}",
        "scores: {lines: {exactt: 3}}",
        "holdings: {prices: {Spian: 3}}",
        top="prises: [1]",
    )
    faults = cli("check", rules, status=2).err.splitlines()
    for line, mend in (
        (2, "prizes"),
        (4, "champion"),
        (5, "each"),
        (6, "exact"),
        (6, "knockout_score"),
        (7, "Spain"),
    ):
        assert any(f"rules.yaml, line {line}:" in fault and mend in fault for fault in faults), faults


def test_a_sound_rulebook_is_told_in_plain_words(cli):
    told = cli("check essex-2022").out
    assert "2 points for each group that is wholly right." in told
    assert "The best possible is 68." in told
    shares = [line.split()[-1] for line in told.partition("Share\n")[2].splitlines()[:-1]]
    assert sum(float(share.strip("<%")) for share in shares) == pytest.approx(100, abs=3)


def test_a_rulebook_can_be_pointed_at_another_tournament(cli):
    assert (
        "score:Germany v Scotland" in cli("pick classic --tournament euro-2024 --sims 500 --format csv").out
    )


def test_yaml_keeps_text_as_text():
    assert read_document(write("a.yaml", "[NO, 2:1, 1-0, 010]")).content == ["NO", "2:1", "1-0", "010"]


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 8)}]\n" for n in range(30)
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("name: a\nname: b", "given twice", id="repeated key"),
        pytest.param("name: !!python/object/apply:os.getcwd []", "tags are not allowed", id="code"),
        pytest.param("name: " + "[" * 20 + "]" * 20, "nested more than", id="deep"),
        pytest.param("name: " + "[" * 500_000, "nest", id="very deep"),
        pytest.param(BOMB, "over 100,000 values", id="aliases"),
        pytest.param("#" * 1_000_001, "over the limit of 1 MB", id="huge"),
    ],
)
def test_unsafe_yaml_is_refused(cli, text, cause):
    assert cause in cli("check", write("rules.yaml", text), status=2).err


def test_the_published_schema_is_current():
    assert json.loads((TOP / "docs/rulebook.schema.json").read_text(encoding="utf-8")) == json_schema()


@pytest.mark.parametrize("name", bundled_rulebooks())
def test_the_schema_accepts_each_bundled_rulebook_but_not_a_slip(name):
    content = yaml.safe_load(find_rulebook(name).read_text(encoding="utf-8"))
    jsonschema.validate(content, json_schema())
    next(iter(content["questions"][0].values()))["pionts"] = 1
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(content, json_schema())


def test_keywords_may_be_typed_in_any_case(cli):
    clean = """\
tournament: euro-2024
deadline: match
knockout_score: shoot_out
questions:
  - scores: {stages: "group, semi_final", pay: sum, lines: {exact: 3}, times: {semi_final: 2}}
  - group_order: {all_correct: 2}
  - answer: {id: hero, title: Final, kind: player, points: 1}
"""
    typed = """\
Tournament:\xa0Euro-2024
Deadline: Match
knockout_score: Shoot-out
Questions:
  - Scores: {Stages: "Group, Semi-final", pay: SUM, lines: {Exact: 3}, times: {Semi final: 2}}
  - Group order: {All correct: 2}
  - answer: {id: hero, Title: Final, kind: Player, points: 1}
"""
    assert cli("check", write("typed.yaml", typed)).out == cli("check", write("clean.yaml", clean)).out


@pytest.mark.parametrize(
    ("top", "question", "told"),
    [
        ("", "champion: 8", "champion: {points: …}"),
        ("", "champion: {points:8}", "space after the colon"),
        (
            "prizes: [60%, 30%, 20%]",
            "scores: {stages: group, lines: {result: 2}}",
            "110%.*'result' is not a condition",
        ),
        (
            "",
            "scores: {times: {semi_finl: 2}}",
            "'semi_finl' is not a stage, round, month, team or match. Did you mean semi_final",
        ),
    ],
)
def test_a_newcomers_slips_are_named(cli, top, question, told):
    path = write("rules.yaml", f"tournament: Euro 2024\n{top}\nquestions:\n  - {question}\n")
    assert re.search(told, cli("check", path, status=2).err, re.DOTALL)


def test_an_unknown_tournament_does_not_hide_other_faults(cli):
    ran = cli("check", write("rules.yaml", "tournament: nowhere\nquestions: [champoin: {}]\n"), status=2)
    assert "nowhere" in ran.err
    assert "champoin" in ran.err


def test_a_line_that_can_never_pay_is_pointed_out(cli):
    rules = "tournament: euro-2024\nprizes: [£50, £20]\n"
    rules += "questions: [scores: {stages: group, lines: {exact: 2, outcome: 5}}]"
    said = cli("check", write("rules.yaml", rules)).out
    assert said.count("never pays") == 1
    assert "the exact score. This never pays" in said


def test_only_keys_that_would_fit_there_are_suggested(cli):
    rules = rulebook("euro-2024", "champion: {points: 1}", top="side_tables: [{per: round, zzz: 1}]")
    assert "Use one of: prizes, per, name, matches, parts, rollover." in cli("check", rules, status=2).err


def test_jokers_have_a_share_in_deciding_the_pool(cli):
    rules = rulebook("euro-2024", "scores: {stages: group, lines: {outcome: 1}}", "jokers: {factor: 5}")
    row = next(
        line for line in cli("check --sims 500", rules).out.splitlines()[::-1] if line.startswith("Jokers")
    )
    assert float(row.split()[-1].strip("<%")) > 30
