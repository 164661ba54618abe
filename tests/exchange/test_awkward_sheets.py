"""Names that read like headings, and headings that read like names. `//` parts the lines of a file."""

from pathlib import Path

import pytest
import xlsxwriter
from making import write
from sheets import OUTCOMES, SCORES, contest_of, picks_of, read

J, Q = "Japan v Indonesia", "Qatar v Thailand"
FIRST, SECOND = [f"{J}=2-0", f"{Q}=1-1"], [f"{J}=3-1", f"{Q}=0-2"]
CHAMPION = "champion: {points: 1}"
JOKERS = "jokers: {count: 1, factor: 2}"


def found(text, *questions, tournament="asian-cup-2027", name="sheet.csv", **layout):
    contest = contest_of(tournament, *(questions or (SCORES, CHAMPION)))
    findings = read(contest, write(name, text.replace(" // ", "\n")), **layout)
    assert not findings.bad_cells
    return picks_of(contest, findings), [doubt.question for doubt in findings.doubts]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("sheet.csv", f"Name,{J},{Q} // Winner,2-0,1-1 // Jordan,3-1,0-2"),
        (
            "sheet.csv",
            f"Name,Match,Tip // Winner,{J},2-0 // Winner,{Q},1-1 // Jordan,{J},3-1 // Jordan,{Q},0-2",
        ),
        ("chat.txt", f"Jordan // {J} 3-1 // {Q} 0-2 // Winner // {J} 2-0 // {Q} 1-1"),
        (
            "chat.txt",
            f"20/12/2027, 18:00 - Jordan: {J} 3-1 // {Q} 0-2 // 20/12/2027, 18:01 - Winner: {J} 2-0 // {Q} 1-1",
        ),
    ],
)
def test_a_person_called_winner_is_no_question(name, text):
    assert found(text, name=name) == ({"Winner": FIRST, "Jordan": SECOND}, [])


@pytest.mark.parametrize("name", ["Winner", "Full", "Stig", "Day"])
def test_picks_under_a_known_word_are_asked_about(name):
    text = f"Match,{name},Jordan // {J},2-0,3-1 // {Q},1-1,0-2"
    _, (question,) = found(text)
    assert f"'{name}'" in question
    assert found(text, people={name: name}) == ({name: FIRST, "Jordan": SECOND}, [])


def test_a_champion_above_the_table_is_still_read():
    picks, _ = found(f",Champion,Jordan // Match,Tip,Result // {J},2-0,1-0 // {Q},1-1,0-0", name="Ana.csv")
    assert picks == {"Ana": [*FIRST, "champion=Jordan"]}


def test_points_under_p_and_the_most_popular_pick_are_no_people():
    picks, _ = found(f"Match,Ana,p,Bo,p,Most popular // {J},1,1,X,,1 // {Q},2,,1,1,1", OUTCOMES)
    assert set(picks) == {"Ana", "Bo"}


@pytest.mark.parametrize("titles", ["Prénom,Nom", "Vorname,Name"])
def test_beside_a_first_name_the_name_is_the_surname(titles):
    picks, _ = found(f"{titles},{J},{Q} // Ana,Roux,2-0,1-1 // Ana,Li,3-1,0-2")
    assert picks == {"Ana Roux": FIRST, "Ana Li": SECOND}


def test_results_in_a_chat_are_not_the_last_persons_picks():
    picks, _ = found(f"Ana // {J} 2-0 // Results: // {Q} 4-4 // Bo // {Q} 0-2", name="chat.txt")
    assert picks == {"Ana": FIRST[:1], "Bo": SECOND[1:]}


@pytest.mark.parametrize("mark", ["joker", "- banker", "(J)", "x2"])
def test_a_joker_after_the_away_team(mark):
    picks, _ = found(f"Ana // Japan 2-0 Indonesia {mark}", SCORES, JOKERS, name="chat.txt")
    assert picks == {"Ana": [f"{J}=2-0", f"joker:MD1={J}"]}


@pytest.mark.parametrize(
    ("line", "more"),
    [
        ("Portugal 1-1 France but Portugal on pens", ["ko_advance:QF:Portugal v France=Portugal"]),
        ("Portugal 1-1 France and who goes through no idea", []),
        ("Portugal 1-1 France for the points", []),
        ("Portugal v France on Friday: 1-1", []),
    ],
)
def test_words_after_the_teams_lose_no_score(line, more):
    scores = "scores: {lines: {exact: 1}}"
    contest = contest_of("euro-2024", scores, "advancers: {points: 1}", top="knockout_score: 90")
    assert picks_of(contest, read(contest, f"Ana\n{line}")) == {
        "Ana": ["ko_score:QF:Portugal v France=1-1", *more]
    }


def test_a_joker_column_for_each_person():
    picks, _ = found(f"Match,Ana,Joker,Bo,Joker // {J},2-0,x,3-1, // {Q},1-1,,0-2,x", SCORES, JOKERS)
    assert picks == {"Ana": [*FIRST, f"joker:MD1={J}"], "Bo": [*SECOND, f"joker:MD1={Q}"]}


def test_return_matches_beside_the_first_ones():
    text = (
        "Home,Away,Ana,Bo,Home,Away,Ana,Bo // Chelsea,Man City,,1-0,Man City,Chelsea,2-0,"
        " // Man Utd,Fulham,1-1,,Fulham,Man Utd,,0-3"
    )
    picks, _ = found(text, SCORES, tournament="premier-league-2024-25")
    assert picks == {
        "Ana": ["Manchester United v Fulham=1-1", "Manchester City v Chelsea=2-0"],
        "Bo": ["Chelsea v Manchester City=1-0", "Fulham v Manchester United=0-3"],
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Mr Results", f"Match,Mr Results,Bo // {J},2-0,3-1 // {Q},1-1,0-2"),
        ("Stig", f"Match,Stig,,Bo, // {J},2,0,3,1 // {Q},1,1,0,2"),
    ],
)
def test_a_nickname_made_of_headings_is_not_dropped(name, text):
    _, (question,) = found(text)
    assert f"'{name}'" in question
    assert found(text, people={name: name}) == ({name: FIRST, "Bo": SECOND}, [])


def test_names_with_a_word_for_points():
    text = f"Match,Total Football,Bo // {J},2-0,3-1 // {Q},1-1,0-2"
    assert found(text) == ({"Total Football": FIRST, "Bo": SECOND}, [])
    text = f"Name,{J},{Q} // Stig,2-0,1-1 // Bo,3-1,0-2 // Total,4,2"
    assert found(text) == ({"Stig": FIRST, "Bo": SECOND}, [])


@pytest.mark.parametrize("name", ["Total Football", "Euro Dave", "Stig", "María de la Cruz Gómez"])
def test_picks_in_a_chat_do_not_go_to_the_person_before(name):
    picks, _ = found(f"Ana // Saturday // {J} 2-0 // {name} // {Q} 0-2", name="chat.txt")
    assert picks == {"Ana": FIRST[:1], name: SECOND[1:]}


@pytest.mark.parametrize(
    "text",
    [
        "Away,Home,Tip // Fulham,Man Utd,1-2 // Liverpool,Ipswich,3-0",
        "Away,Home,Home goals,Away goals // Fulham,Man Utd,2,1 // Liverpool,Ipswich,0,3",
        "Match,Away goals,Home goals // Man Utd v Fulham,1,2 // Ipswich v Liverpool,3,0",
    ],
)
def test_headings_that_put_the_away_side_first(text):
    picks, _ = found(text, SCORES, tournament="premier-league-2024-25", name="Ana.csv")
    assert picks == {"Ana": ["Manchester United v Fulham=2-1", "Ipswich Town v Liverpool=0-3"]}


@pytest.mark.parametrize(
    ("titles", "names"),
    [
        ("Goal Diggers,Tip Top", ["Goal Diggers", "Tip Top"]),
        ("Tore Hansen,Lucky Guess", ["Tore Hansen", "Lucky Guess"]),
        ("Ana's Tip,Hot Tips", ["Ana", "Hot Tips"]),
        ("Tipp Ana,Tipp Bo", ["Ana", "Bo"]),
        ("Ana picks,Bo", ["Ana", "Bo"]),
    ],
)
def test_a_nickname_keeps_its_words_and_a_title_loses_them(titles, names):
    expected = dict(zip(names, (FIRST, SECOND), strict=True)), []
    first, second = titles.split(",")
    assert found(f"Match,{titles} // {J},2-0,3-1 // {Q},1-1,0-2") == expected
    assert found(f"{first} // {J},2-0 // {Q},1-1 // {second} // {J},3-1 // {Q},0-2") == expected
    assert (
        found(f"{first} // {J} 2-0 // {Q} 1-1 // {second} // {J} 3-1 // {Q} 0-2", name="chat.txt") == expected
    )


def test_a_forms_answer_from_someone_called_result_is_asked_about():
    text = f"Timestamp,Name,{J},{Q} // 2027-01-02 10:00,Result,2-0,1-1 // 2027-01-02 11:00,Bo,3-1,0-2"
    _, (question,) = found(text)
    assert "'Result'" in question
    assert found(text, people={"Result": "Result"}) == ({"Result": FIRST, "Bo": SECOND}, [])


def test_a_column_with_a_contestants_name_is_not_taken_for_the_results_unasked(cli):
    cli("new pool --rules classic --tournament asian-cup-2027")
    cli("add pool FT")
    sheet = write("sheet.csv", f"Match,FT,Bo\n{J},2-0,3-1\n")
    assert "has a contestant's name" in cli("import pool -y", sheet, status=2).err


def test_sheets_keep_their_nicknames_and_a_hidden_one_is_named():
    with xlsxwriter.Workbook("pool.xlsx") as book:
        for name in ("Total Football", "Bo", "Cy"):
            sheet = book.add_worksheet(name)
            sheet.write_row(0, 0, [J, "2-0"])
        sheet.hide()
    contest = contest_of("asian-cup-2027", SCORES)
    findings = read(contest, Path("pool.xlsx"))
    assert list(picks_of(contest, findings)) == ["Total Football", "Bo"]
    assert findings.passed_over_notes() == ["Passed over (hidden): 'sheet Cy'."]


@pytest.mark.parametrize("matches", [[J], [J, Q]])
@pytest.mark.parametrize("is_joker_first", [False, True])
def test_a_short_form_with_a_joker_that_one_person_sent_again(matches, is_joker_first):
    def row(start, cells, joker):
        return ",".join([start, joker, *cells] if is_joker_first else [start, *cells, joker])

    scores = ["2-0", "1-1"][: len(matches)]
    jokers = ["Iran v China", "Kuwait v Oman", J]
    rows = [row(f"2026-12-20 1{hour}:00,Ana", scores, joker) for hour, joker in enumerate(jokers)]
    text = " // ".join([row("Timestamp,Name", matches, "Joker"), *rows])
    assert found(text, SCORES, JOKERS) == ({"Ana": [*FIRST[: len(matches)], f"joker:MD1={J}"]}, [])


@pytest.mark.parametrize(
    ("title", "now", "is_asked"),
    [
        ("How it ended", "2028-01-20", True),
        ("What Happened", "2028-01-20", True),
        ("On the night", "2028-01-20", True),
        ("How it ended", "2026-12-01", False),
        ("Goal Diggers", "2028-01-20", False),
        ("big dave", "2028-01-20", False),
    ],
)
@pytest.mark.parametrize("is_turned", [False, True])
def test_a_phrase_over_matches_that_are_past_is_asked_about(monkeypatch, title, now, is_asked, is_turned):
    monkeypatch.setenv("POOLCAST_NOW", f"{now}T12:00Z")
    rows = [
        ["Name" if is_turned else "Match", title, "Ana", "Bo"],
        [J, "5-0", "2-0", "3-1"],
        [Q, "3-2", "1-1", "0-2"],
    ]
    text = " // ".join(map(",".join, zip(*rows, strict=True) if is_turned else rows))
    picks, questions = found(text, SCORES, f"champion: {{points: {now[:4]}}}")  # A contest for each day.
    assert (title in picks, len(questions)) == (not is_asked, is_asked)
