"""Jokers, return matches and who goes through, as chats and forms have them. `//` parts a message's lines."""

from datetime import UTC, datetime

import pytest
from making import read_rows, write
from sheets import contest_of, picks_of

from poolcast.exchange.importing.layout import Layout, LayoutChoices
from poolcast.exchange.importing.reading import read_sources

FIXTURES = """Round,Date,Time,Home,Away
1,2026-08-15,15:00,Arsenal,Fulham
1,2026-08-15,15:00,Burnley,Brentford
1,2026-08-16,15:00,Everton,Sunderland
2,2026-08-22,15:00,Fulham,Burnley
2,2026-08-22,15:00,Brentford,Everton
2,2026-08-23,15:00,Sunderland,Arsenal
3,2026-08-29,15:00,Fulham,Arsenal
3,2026-08-29,15:00,Brentford,Burnley
3,2026-08-30,15:00,Sunderland,Everton
"""
SCORES = "scores: {lines: {exact: 3, outcome: 1}}"
A, B, E = "Arsenal v Fulham", "Burnley v Brentford", "Everton v Sunderland"
WEEK_1 = "14 Ana: Arsenal 2-1 Fulham // Burnley 0-0 Brentford"
WEEK_2 = "21 Ana: Fulham 1-0 Burnley // Sunderland 1-3 Arsenal"
EVE = datetime(2026, 8, 14, tzinfo=UTC)


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    path = tmp_path_factory.mktemp("league") / "fixtures.csv"
    path.write_text(FIXTURES)
    return contest_of(str(path), SCORES, "jokers: {count: 1}", top="deadline: match")


@pytest.fixture(scope="module")
def cup():
    return contest_of("euro-2024", SCORES, "advancers: {points: 1}", top="knockout_score: 90")


def chat(*messages, month="2026-08"):
    """Each message starts with its day."""
    stamped = (f"[{month}-{text[:2]}, 18:{minute:02}:00]{text[2:]}" for minute, text in enumerate(messages))
    return "\n".join(stamped).replace(" // ", "\n")


def found(contest, text, **layout):
    findings = read_sources(contest, [text], LayoutChoices(given=Layout(**layout)), EVE)
    return picks_of(contest, findings).get("Ana", []), findings


def clean(contest, text, **layout):
    picks, findings = found(contest, text, **layout)
    assert (findings.doubts, list(findings.bad_cells)) == ([], [])
    return picks


def jokers(picks):
    return [pick.removeprefix("joker:") for pick in picks if pick.startswith("joker")]


@pytest.mark.parametrize(
    "words",
    [
        " // Joker on Burnley",
        " // joker burnley",
        " // Joker: Brentford please",
        " // Burnley is my banker",
        " // Joker // Burnley",
        " // Joker: // Burnley v Brentford",
        " // Joker: Burnley - Brentford",
        " // joker on the Brentford v Burnley game",
        ". Joker: Burnley",
        " joker Burnley",
        " (my joker)",
        " - joker on this one",
    ],
)
def test_a_joker_is_for_the_round_of_its_message(league, words):
    picks = clean(league, chat(WEEK_1 + words, f"{WEEK_2}, joker on Burnley"))
    assert jokers(picks) == [f"MD1={B}", "MD2=Fulham v Burnley"]
    assert f"{B}=0-0" in picks


@pytest.mark.parametrize(
    ("message", "joker"),
    [
        ("14 Ana: switch my joker to Everton please", f"MD1={E}"),
        ("14 Ana: can I move my joker from Arsenal to Everton?", f"MD1={E}"),
        ("14 Ana: Joker: Fulham v Arsenal", f"MD1={A}"),
        ("15 Ana: joker Arsenal", f"MD1={A}"),
        ("17 Ana: joker Arsenal", "MD2=Sunderland v Arsenal"),
        ("14 Ana: week 2 joker on Arsenal", "MD2=Sunderland v Arsenal"),
        ("14 Ana: Fulham 1-0 Burnley // Joker: Arsenal", "MD2=Sunderland v Arsenal"),
        ("14 Ana: Joker: Everton 1-0 Sunderland", f"MD1={E}"),
        ("14 Ana: Joker on Arsenal, Everton 1-0 Sunderland", f"MD1={A}"),
    ],
)
def test_a_joker_without_its_pick(league, message, joker):
    assert jokers(clean(league, chat(WEEK_1, message))) == [joker]


@pytest.mark.parametrize(
    "words", ["wasted my joker on Arsenal", "no joker on Arsenal", "Bo's joker: Arsenal"]
)
def test_a_joker_in_doubt_is_asked_about(league, words):
    text = chat(f"{WEEK_1} // {words}")
    (doubt,) = found(league, text)[1].doubts
    (declining,) = (option for option in doubt.options if option.layout.ignore)
    (accepting,) = (option for option in doubt.options if option.layout.picks)
    no, yes = (clean(league, text, **option.layout.model_dump()) for option in (declining, accepting))
    assert (no, jokers(yes)) == ([f"{A}=2-1", f"{B}=0-0"], [f"MD1={A}"])


@pytest.mark.parametrize(
    "words", ["joker", "same joker as last week", "joker on Arsenal or Everton", "Arsenal won twice"]
)
def test_a_joker_that_cannot_be_read_is_listed(league, words):
    picks, findings = found(league, chat(WEEK_1, f"14 Ana: {words}"))
    assert not jokers(picks)
    assert findings.passed_over_notes() == [f"Passed over (no joker could be read from it): '{words}'."]


def test_a_jokers_misspelt_team_is_asked_about(league):
    assert list(found(league, chat(WEEK_1, "14 Ana: joker on Burnly"))[1].unknown_teams) == ["burnly"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (chat("14 Ana: Fulham 2-1 Arsenal // Burnley 0-0 Brentford"), [f"{A}=1-2", f"{B}=0-0"]),
        (chat("14 Ana: Fulham 2-1 Arsenal"), [f"{A}=1-2"]),
        (chat("14 Ana: Fulham 2-1 Arsenal // joker Arsenal"), [f"{A}=1-2", f"joker:MD1={A}"]),
        (
            chat("14 Ana: Fulham 2-1 Arsenal // Brentford 1-0 Burnley // Everton 1-1 Sunderland"),
            [f"{A}=1-2", f"{B}=0-1", f"{E}=1-1"],
        ),
        (
            chat("28 Ana: Arsenal 2-1 Fulham // Brentford 0-0 Burnley"),
            ["Fulham v Arsenal=1-2", "Brentford v Burnley=0-0"],
        ),
        ("Ana\nFulham 2-1 Arsenal", [f"{A}=1-2"]),
        (f"Name,Fulham v Arsenal,{B}\nAna,2-1,0-0\nBo,1-1,1-0", [f"{A}=1-2", f"{B}=0-0"]),
    ],
)
def test_a_pick_with_the_winner_first_is_asked_about(league, text, meant):
    doubts = found(league, text)[1].doubts
    turned, as_written = ({}, {})
    for doubt in doubts:
        turned |= doubt.options[0].layout.questions
        as_written |= doubt.options[1].layout.questions
    assert clean(league, text, questions=turned) == meant
    assert clean(league, text, questions=as_written) == found(league, text)[0] != meant


@pytest.mark.parametrize(
    "text",
    [
        f"contestant,question,pick\nAna,score:Fulham v Arsenal,2-1\nAna,score:{B},0-0",
        f"Poolcast entry: Ana\nscore:Fulham v Arsenal = 2-1\nscore:{B} = 0-0",
        f"Name,{A},{B},Fulham v Arsenal\nAna,,0-0,2-1\nBo,1-0,,",
        chat(f"{WEEK_1} // Fulham 2-1 Arsenal"),
        chat("14 Ana: Burnley 0-0 Brentford // MD3: Fulham 2-1 Arsenal"),
        chat("14 Ana: Fulham 2-1 Arsenal // Brentford 0-0 Burnley // Sunderland 1-1 Everton"),
        chat("28 Ana: Fulham 2-1 Arsenal"),
    ],
)
def test_a_plain_return_match_is_not_asked_about(league, text):
    assert "Fulham v Arsenal=2-1" in clean(league, text)


def test_a_script_is_told_the_option_and_the_answer_is_remembered(cli, monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2026-08-14T22:00:00Z")
    write("fixtures.csv", FIXTURES)
    write("rules.yaml", f"tournament: fixtures.csv\ndeadline: match\nquestions:\n  - {SCORES}\n")
    cli("new pool --rules rules.yaml --not-playing")
    write("chat.txt", chat("14 Ana: Fulham 2-1 Arsenal // Burnley 0-0 Brentford"))
    option = f"--map 'Fulham v Arsenal by Ana={A}'"
    assert option in " ".join(cli("import pool chat.txt --yes", status=2).err.split())
    cli(f"import pool chat.txt --yes {option}")
    assert "Nothing has changed" in cli("import pool chat.txt --yes").out
    assert {row["question"]: row["pick"] for row in read_rows("pool/entries.csv")} == {
        f"score:{A}": "1-2",
        f"score:{B}": "0-0",
    }


@pytest.mark.parametrize(
    "words",
    [
        "change Arsenal v Fulham to 3-1 pls",
        "Arsenal 3-1 Fulham, come on",
        "Arsenal 3-1 Fulham (easy)",
        "Arsenal 3-1 Fulham - Arsenal are flying",
        "Arsenal 3-1 Fulham, go Fulham",
        "Arsenal v Fulham: 3-1, fingers crossed",
        "Arsenal 3-1 v Fulham",
    ],
)
def test_talk_after_a_score_is_harmless(league, words):
    assert clean(league, chat(f"14 Ana: {words}")) == [f"{A}=3-1"]


def test_talk_after_a_score_follows_the_rule_for_all_talk(league):
    assert f"{A}=3-1" in clean(league, chat(WEEK_1, "14 Ana: change Arsenal v Fulham to 3-1 pls"))
    assert found(league, chat(WEEK_1, "14 Ana: Arsenal v Fulham 0-5 in my nightmares"))[1].doubts


@pytest.mark.parametrize(
    "words",
    [
        "Arsenal 3-1 Fulham, Burnley 2 Brentfrd 0",
        "Arsenal v Fulham 3-1 Fulhm",
        "Arsenal v Fulham 3-1 come on Fulham",
    ],
)
def test_words_that_may_be_part_of_a_pick_are_no_talk(league, words):
    assert found(league, chat(f"14 Ana: {words}"))[1].bad_cells


def test_an_odd_line_does_not_make_a_chat_a_sheet(league):
    text = chat(
        "14 Ana: Arsenal 2-1 Fulham",
        "14 Bo: 1-0 Fulham",
        "14 Cy: Arsenal 2-0",
        "14 Di: Arsenal 2-1 v Fulham",
        "14 Ed: Arsenal 1-0",
    )
    picks, findings = found(league, text)
    assert (picks, len(findings.bad_cells)) == ([f"{A}=2-1"], 3)


def advancers(picks):
    return [pick.rpartition("=")[2] for pick in picks if pick.startswith("ko_advance")]


@pytest.mark.parametrize(
    ("words", "team"),
    [
        ("Switzerland 2-2 Italy - Switzerland win in ET", "Switzerland"),
        ("Switzerland 2-2 Italy Switzerland on pens", "Switzerland"),
        ("Switzerland 2-2 Italy, Italy lose on pens", "Switzerland"),
        ("Switzerland 2-2 Italy, Italy on pens, Spain 1-0 Georgia", "Italy"),
        ("Switzerland v Italy // 2-2 // Italy on pens", "Italy"),
        ("Switzerland 2-2 Italy, Italy nick it on pens", "Italy"),
        ("Switzerland 2-2 Italy, Italy on pens, fingers crossed", "Italy"),
        ("Switzerland 2-2 Italy, Italy lose the shoot-out", "Switzerland"),
        ("Switzerland (p) v Italy 2-2", "Switzerland"),
        ("Switzerland (p) 2-2 Italy", "Switzerland"),
        ("Switzerland 2-2 Italy (p)", "Italy"),
        ("Switzerland v Italy 2-2, Italy in extra time", "Italy"),
        ("Switzerland 2-2 Italy // Italy win on penalties", "Italy"),
        ("Switzerland 2-2 Italy // Spain 1-0 Georgia // Pens: Italy", "Italy"),
        ("Switzerland 2-2 Italy // Italy beat Switzerland on pens", "Italy"),
        ("Switzerland 2-2 Italy\n[2024-06-28, 18:05:00] Ana: Italy go through", "Italy"),
    ],
)
def test_who_goes_through_is_read(cup, words, team):
    picks = clean(cup, chat(f"28 Ana: {words}", month="2024-06"))
    assert (picks[0], advancers(picks)) == ("ko_score:R16:Switzerland v Italy=2-2", [team])


@pytest.mark.parametrize(
    "words",
    [" (Italy on pens) joker", ", Italy on pens joker", " joker, Italy on pens", " * // Italy on pens"],
)
def test_a_joker_beside_who_goes_through(words):
    contest = contest_of(
        "euro-2024", SCORES, "advancers: {points: 1}", "jokers: {count: 1}", top="knockout_score: 90"
    )
    picks = clean(contest, chat(f"28 Ana: Switzerland 2-2 Italy{words}", month="2024-06"))
    assert (advancers(picks), jokers(picks)) == (["Italy"], ["R16=Switzerland v Italy"])


@pytest.mark.parametrize(
    "words",
    [
        ", Italy nick it",
        " (pens)",
        " // Italy to win the cup",
        " // Italy never win on pens",
        ", Italy miss on pens",
        " // Italy bottle it on pens",
        ", Italy beat on pens",
        ", Switzerland knock Italy out on pens",
    ],
)
def test_who_goes_through_is_asked_about(cup, words):
    text = chat(f"28 Ana: Switzerland 2-2 Italy{words}", month="2024-06")
    (doubt,) = found(cup, text)[1].doubts
    answered = [clean(cup, text, **option.layout.model_dump()) for option in doubt.options]
    assert list(map(advancers, answered)) == [["Switzerland"], ["Italy"], []]
    assert {picks[0] for picks in answered} == {"ko_score:R16:Switzerland v Italy=2-2"}


def test_who_goes_through_is_answered_by_line_and_goes_with_the_score(cup):
    text = chat("28 Bo: From Ana: // Switzerland 2-2 Italy // Italy choke on pens", month="2024-06")
    choices = LayoutChoices(given=Layout(people={"line 2": "Ana"}, questions={"line 3": "Switzerland"}))
    findings = read_sources(cup, [text], choices)
    assert (findings.doubts, choices.unused, list(picks_of(cup, findings))) == ([], [], ["Ana"])
    assert advancers(clean(cup, text, **choices.to_remember.model_dump())) == ["Switzerland"]


@pytest.mark.parametrize(
    "rows",
    [
        "Switzerland v Italy,Who goes through?,Spain v Georgia,Who goes through? // 1-1,Italy,0-0,Spain // 2-0,,,",
        "Switzerland v Italy,Spain v Georgia,Who advances?,Who advances?2 // 1-1,0-0,Italy,Spain // 2-0,1-0,,",
    ],
)
def test_a_forms_columns_for_who_goes_through(cup, rows):
    lines = map(",".join, zip(("Name", "Ana", "Bo"), rows.split(" // "), strict=True))
    assert advancers(clean(cup, "\n".join(lines))) == ["Italy", "Spain"]


def test_map_takes_a_letter_and_remembers_only_a_heading_that_tells_the_column(cup):
    text = "Name,Switzerland v Italy,And?,Spain v Georgia,And?,Last\nAna,1-1,Italy,0-0,Spain,Denmark"
    ties = {"C": "Switzerland v Italy", "E": "Spain v Georgia", "F": "Germany v Denmark"}
    choices = LayoutChoices(given=Layout(questions={at: f"ko_advance:R16:{tie}" for at, tie in ties.items()}))
    picks = picks_of(cup, read_sources(cup, [text], choices))["Ana"]
    assert (sorted(advancers(picks)), choices.unused) == (["Denmark", "Italy", "Spain"], [])
    assert list(choices.to_remember.questions) == ["Last"]


@pytest.fixture(scope="module")
def survivor(tmp_path_factory):
    path = tmp_path_factory.mktemp("survivor") / "fixtures.csv"
    path.write_text(FIXTURES)
    return contest_of(str(path), "survivor: {}")


@pytest.mark.parametrize(
    "words",
    [
        "Arsenal please",
        "I'll go Arsenal",
        "change that to Arsenal",
        "Actually, Arsenal",
        "Correction: Arsenal",
        "My pick: Arsenal",
        "Week 1: Arsenal please",
        "Week 1 // Arsenal for me lads",
        "Weekend pick // Arsenal",
        "switch Burnley to Arsenal",
        "Arsenal instead of Burnley",
        "can I change to Arsenal?",
    ],
)
def test_ordinary_words_change_a_survivors_team(survivor, words):
    assert clean(survivor, chat("14 Ana: Burnley", f"14 Ana: {words}")) == ["survivor:MD1=Arsenal"]


@pytest.mark.parametrize(
    "words",
    [
        "Arsenal??",
        "Arsenal?",
        "Bo says Arsenal",
        "Cy: Arsenal",
        "Will: Arsenal",
        "Week 9 Arsenal",
        "Arsenal were awful",
        "come on Arsenal",
        "go Arsenal!",
        "not Arsenal",
        "Arsenal, what a shambles",
    ],
)
def test_talk_of_a_team_replaces_no_pick_unasked(survivor, words):
    text = chat("14 Ana: Burnley", f"14 Ana: {words}")
    picks, findings = found(survivor, text)
    assert (picks, len(findings.doubts)) == (["survivor:MD1=Burnley"], 1)
    assert clean(survivor, text, picks=["line 2"]) == ["survivor:MD1=Arsenal"]


@pytest.mark.parametrize(
    "message",
    [
        "21 Ana: Arsenal, fingers crossed",
        "21 Ana: Arsenal COYG",
        "21 Bo: Ana: Arsenal",
        "14 Ana: Arsenal for week 2",
        "14 Ana: GW2 pick // Arsenal",
        "14 Ana: Matchweek 2 // Arsenal",
        "14 Ana: Week 2 Arsenal",
    ],
)
def test_a_team_for_the_next_round_replaces_nothing(survivor, message):
    assert clean(survivor, chat("14 Ana: Burnley", message)) == [
        "survivor:MD1=Burnley",
        "survivor:MD2=Arsenal",
    ]


def test_a_senders_heading_names_no_round_for_others(survivor):
    assert clean(survivor, chat("14 Bo: GW1 pick // Fulham", "21 Ana: Arsenal")) == ["survivor:MD2=Arsenal"]


def test_a_survivors_pick_must_name_its_round_once_an_undated_one_has_begun(cli, monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", "2027-12-28T12:00:00Z")
    cli("new pool --rules last-man-standing --tournament asian-cup-2027 --not-playing")
    cli("result pool 'Qatar v Thailand' '2-0 yesterday'")
    refusal = cli("import pool --yes", write("week.csv", "Name,Pick\nAna,Iraq\n"), status=2).err
    heading = refusal.split("'")[3]
    cli("import pool --yes", write("week.csv", f"Name,{heading}\nAna,Iraq\n"))
    assert [(row["question"], row["pick"]) for row in read_rows("pool/entries.csv")] == [
        ("survivor:MD2", "Iraq")
    ]


@pytest.mark.parametrize("words", ["Arsnal please", "Arsnal", "I'll go Arsnal"])
def test_a_survivors_misspelt_team_is_asked_about(survivor, words):
    findings = read_sources(
        survivor, [chat("14 Ana: Burnley", f"14 Ana: {words}")], LayoutChoices(None, Layout()), EVE
    )
    assert list(findings.unknown_teams) == ["Arsnal"]
