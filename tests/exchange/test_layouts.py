"""Layouts as offices keep them. `//` parts the lines of a file."""

import csv
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest
from making import write
from sheets import OUTCOMES, SCORES, contest_of, picks_of, read

from poolcast.contest.contest import Contest
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

G, H = "Germany v Scotland", "Hungary v Switzerland"
ANA, BO = [f"{G}=2-0", f"{H}=1-1"], [f"{G}=3-1", f"{H}=0-2"]
BOTH = {"Ana": ANA, "Bo": BO}
EXTRAS = (
    "group_order: {each: 1}",
    "reach: {stage: final, each: 1}",
    "champion: {points: 1}",
    "answer: {id: top_scorer, points: 1}",
)


def euro(*questions, top=""):
    return contest_of("euro-2024", *(questions or (SCORES, *EXTRAS)), top=top)


def sheet(text, name="Ana.csv"):
    return write(name, text.replace(" // ", "\n"))


def understood(text, contest=None, name="Ana.csv", **layout):
    contest = contest or euro()
    findings = read(contest, sheet(text, name), **layout)
    assert not findings.doubts
    assert not findings.bad_cells
    return picks_of(contest, findings)


@pytest.mark.parametrize(
    "text",
    [
        f"Name,{G},,{H}, // Ana,2,0,1,1 // Bo,3,1,0,2",
        "Name,Germany,Scotland,Hungary,Switzerland // Ana,2,0,1,1 // Bo,3,1,0,2",
        f"Ana // {G},2-0 // {H},1-1 //  // Bo // {G},3-1 // {H},0-2",
        f"Ana,,,Bo, // {G},2-0,,{G},3-1 // {H},1-1,,{H},0-2",
        f"Group A,Ana,Bo // {G},2-0,3-1 // Later,Bo,Ana // {H},0-2,1-1 // Total,5,6",
        f"Match,Ana's tip,Ana pts,Bo's tip,Bo pts // {G},2-0,1,3-1,1 // {H},1-1,0,0-2,0",
        f"Match,Ana,,,Bo,, // {G},2,0,1,3,1,1 // {H},1,1,0,0,2,1",
        f"Match,Name,Tip // {G},Ana,2-0 // ,Bo,3-1 // {H},Ana,1-1 // ,Bo,0-2",
        f"Kuka,Ottelu,Veikkaus // Ana,{G},2-0 // Bo,{G},3-1 // Ana,{H},1-1 // Bo,{H},0-2",
        f"Name,{G},{H} // Result,0-0,4-4 // Ana,2-0,1-1 // Bo,3-1,0-2 // Average,3,1",
        f"{G},{H},What is your name? // 2-0,1-1,Ana // 3-1,0-2,Bo",
        f"時刻,お名前,{G},{H} // 2024/06/10 10:00:00,Ana,2-0,1-1 // 2024/06/10 10:00:01,Bo,3-1,0-2",
        f"Name,{G},{G} [Score],{H} [Switzerland],{H} [Hungary] // Ana,2-0,-- / 0,1,1 // Bo,3-1,-- / 0,2,0",
    ],
)
def test_several_people(text):
    assert understood(text, name="pool.csv") == BOTH


@pytest.mark.parametrize(
    "text",
    [
        f"Match,Result,My pick // {G},0-0,2-0 // {H},,1-1",
        f"Match,Group,Prediction // {G},A,2-0 // {H},A,1-1",
        f"Match,My pick,Score // {G},2-0,0-0 // {H},1-1, // Spain v Croatia,,3-0",
        "Germany,2,Scotland,0,3 // Hungary,1,Switzerland,1,0",
        "Germany,2 // Scotland,0 //  // Hungary,1 // Switzerland,1",
        "Group,Home,Away,Tip // Group A,Germany,Scotland,2-0 // "
        "Group A,Hungary,Switzerland,1-1 // Group B,Spain,Croatia,",
        "Scotland v Germany,0-2 // 🇭🇺 - 🇨🇭,X|1-1",
        "Germany 2-0 Scotland // Hungary 1 Switzerland 1",
    ],
)
def test_one_person(text):
    assert understood(text) == {"Ana": ANA}


def test_a_name_under_its_heading_may_be_any_word():
    names = ["Firstname Surname 7", "Jordan", "Day", "Full"]
    rows = " // ".join(f"{name},2-0,1-1" for name in names)
    assert understood(f"Name,{G},{H} // {rows}") == dict.fromkeys(names, ANA)


def test_teams_stand_beside_or_under_their_question():
    text = (
        "Name:,Cy // Finalists // Spain // France // Group A // 1,Germany // 2,Hungary // "
        "Group B,Spain,Italy // Who will win Euro 2024?,Spain // Golden Boot,Kane"
    )
    places = ["group:A:1=Germany", "group:A:2=Hungary", "group:B:1=Spain", "group:B:2=Italy"]
    assert understood(text) == {
        "Cy": [*places, "reach:F=Spain", "reach:F=France", "champion=Spain", "top_scorer=Kane"]
    }


def test_under_a_groups_title_the_winner_is_that_groups():
    text = "Question,Ana // Group A, // Winner,Hungary // 2nd,Germany // Winner,Italy"
    assert understood(text) == {"Ana": ["group:A:1=Hungary", "group:A:2=Germany", "champion=Italy"]}


def test_a_forms_grids():
    text = f"Name,Group A [{G}],Group B [Italy],Group B [Spain],Finalists [Spain] // Ana,Scotland,2nd,1st,Yes"
    expected = [f"outcome:{G}=2", "group:B:1=Spain", "group:B:2=Italy", "reach:F=Spain"]
    assert understood(text, euro(OUTCOMES, *EXTRAS)) == {"Ana": expected}


def test_a_draw_with_who_goes_on_and_a_joker():
    questions = "scores: {lines: {exact: 3}}", "advancers: {points: 1}", "jokers: {count: 1}"
    text = (
        "Name,Switzerland or Italy?,Which match counts double? // Ana,1-1 (Italy on pens),Switzerland v Italy"
    )
    assert understood(text, euro(*questions, top="knockout_score: 90"))["Ana"] == [
        "ko_score:R16:Switzerland v Italy=1-1",
        "ko_advance:R16:Switzerland v Italy=Italy",
        "joker:R16=Switzerland v Italy",
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"Match,Tip,Joker // {G},2-0,x // {H},1-1,",
        f"{G},2-0* // {H},1-1",
        f"Germany 2-0 Scotland (joker) // {H} 1-1",
    ],
)
def test_a_joker_marked_on_its_match(text):
    assert understood(text, euro(SCORES, "jokers: {count: 1}")) == {"Ana": [*ANA, f"joker:MD1={G}"]}


def test_the_team_after_a_legs_score_wins_the_tie_not_the_leg():
    questions = "scores: {lines: {exact: 3}}", "advancers: {points: 1}"
    contest = contest_of("champions-league-2024-25", *questions, top="knockout_score: 90")
    picks = understood("Atletico Madrid v Real Madrid,1-0 Real Madrid", contest)["Ana"]
    assert [pick.partition("=")[2] for pick in picks] == ["1-0", "Real Madrid"]


def test_a_drawn_bracket():
    text = "Last 16,,Quarter-finals, // Switzerland,2,, // Italy,0,Spain,2 // ,,Germany,1 // Germany,3,, // Denmark,0,,"
    picks = understood(text, euro("scores: {lines: {exact: 3}}", top="knockout_score: 90"))["Ana"]
    assert sorted(pick.removeprefix("ko_score:") for pick in picks) == [
        "QF:Spain v Germany=2-1",
        "R16:Germany v Denmark=3-0",
        "R16:Switzerland v Italy=2-0",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Pos,Ana // 1,Mainz // 2,Bochum",
        "Team,Ana // Bochum,2 // Mainz,1",
        "Name,1,2 // Ana,Mainz,Bochum",
        "Ana // 1. Mainz // 2. Bochum",
    ],
)
def test_a_predicted_league_table(text):
    picks = understood(text, contest_of("bundesliga-2024-25", "group_order: {each: 1}"), "Ana.txt")["Ana"]
    assert [pick.rpartition(":")[2] for pick in picks] == ["1=Mainz", "2=Bochum"]


@pytest.mark.parametrize("text", ["Name,Week 1,GW2 // Ana,Mainz,Bochum", "Round,Ana // 1,Mainz // 2,Bochum"])
def test_a_team_for_each_round(text):
    contest = contest_of("bundesliga-2024-25", "survivor: {}")
    assert understood(text, contest) == {"Ana": ["survivor:MD1=Mainz", "survivor:MD2=Bochum"]}


def test_the_rows_numbers_are_not_the_goals_of_teams_above_each_other():
    text = (
        "1,Poland,-,Netherlands, // 2,Austria,-,France,2 // 3,Belgium,-,Slovakia,2 // 4,Romania,-,Ukraine,X"
    )
    picks = understood(text, euro(OUTCOMES))["Ana"]
    assert sorted(picks) == [
        "outcome:Austria v France=2",
        "outcome:Belgium v Slovakia=2",
        "outcome:Romania v Ukraine=X",
    ]


def test_a_seasons_cross_table():
    text = ",Mainz,Bochum,Freiburg // Mainz,,2-1, // Bochum,0-3,, // Freiburg,,,"
    picks = understood(text, contest_of("bundesliga-2024-25", SCORES))["Ana"]
    assert sorted(picks) == ["Bochum v Mainz=0-3", "Mainz v Bochum=2-1"]


def test_other_questions_about_a_match_go_by_their_titles():
    contest = euro(SCORES, "match_goals: {stages: group, points: 1}")
    assert understood(f"Name,{G},{G}: goals,goals:{H} // Ana,2-0,3,1", contest) == {
        "Ana": [f"{G}=2-0", f"goals:{G}=3", f"goals:{H}=1"]
    }


def test_in_a_league_the_first_team_is_at_home():
    contest = contest_of("bundesliga-2024-25", SCORES)
    text = '"Name";"TipperID";"FCB - VFB";"VFB - FCB" // "Anke";"1001";"2:1";"0:3" // "Bodo";"1002";"-:-";""'
    assert understood(text, contest) == {
        "Anke": ["Bayern Munich v Stuttgart=2-1", "Stuttgart v Bayern Munich=0-3"]
    }


@pytest.mark.parametrize(
    ("text", "asked", "answer"),
    [
        (f"{G},0-0,2-0 // {H},4-4,1-1", "column B and column C could each", {"picks": ["C"]}),
        (f"Match,Resultado // {G},2-0 // {H},1-1", "may hold the real results", {"picks": ["Resultado"]}),
        (
            f"Match,Xyzzy,My tip // {G},0-0,2-0 // {H},4-4,1-1",
            "stands beside the picks",
            {"ignore": ["xyzzy"]},
        ),
        (f"Match,Ana // Opener,2-0 // {H},1-1", "Which question is 'Opener'", {"questions": {"Opener": G}}),
        (f"Match,Ana // {G},02:00 // {H},01:01", "Does 02:00 mean 2-0", {"clock_scores": True}),
        (f"Timestamp,Name,{G},{H} // 06/07/2024 10:00,Ana,2-0,1-1", "day or the month", {"day_first": False}),
    ],
)
def test_a_doubt_is_one_question_and_its_answer_settles_it(text, asked, answer):
    (doubt,) = read(euro(), sheet(text)).doubts
    assert asked in doubt.question
    assert understood(text, **answer) == {"Ana": ANA}


def test_someone_with_every_score_right_is_asked_about():
    text = f"Match,Xyzzy,Bo // {G},5-1,1-0 // {H},1-3,1-0 // Spain v Croatia,3-0,1-0"
    (doubt,) = read(euro(), sheet(text)).doubts
    assert "'Xyzzy' (column B) has every result exactly right" in doubt.question


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Germny,2,0,Scotland // Hungary,1,1,Switzerland", "cell A1: 'Germny' is not a team"),
        (f"Match,Ana,Bo // {G},2024-02-01,1-0", "cell B2, Ana: '2024-02-01' looks like a score"),
        (f"Name,{G} // Ana,1-0 // Ana,2-0", "cell B3, Ana: '2-0' contradicts '1-0'"),
        (f"Name,{G} // Ana,1-0 // ,2-0", "name is missing"),
        (f"{G},2,0 // {H},1,", "One side's goals are missing"),
        ("Some,words // and,more", "No picks were found"),
    ],
)
def test_what_cannot_be_read_is_listed(text, fault):
    (listed,) = read(euro(), sheet(text)).bad_cells
    assert fault in str(listed)


def test_a_chat_gives_each_sender_and_time():
    text = (
        "[20/05/2024, 10:00:00] Ana: Hi all! // [20/05/2024, 10:01:00] Ana: Germany 2-0 Scotland // Good luck // "
        "hungary - switzerland 1:1 // 21/05/2024, 9:30 pm - Bo: GER-SCO 3:1, HUN-SUI 0-2"
    )
    findings = read(euro(), text.replace(" // ", "\n"))
    assert picks_of(euro(), findings) == BOTH
    stamps = [submission.author.stamp for submission in findings.submissions]
    assert stamps == [datetime(2024, 5, 20, 10, 1), datetime(2024, 5, 21, 21, 30)]


def test_the_entry_pages_texts_in_one_paste():
    entry = "Poolcast entry: Dee\nreach:F = Spain\nreach:F = Italy\n"
    text = f"[10:00, 20/05/2024] Cy: {entry}Thanks!\n{entry}Poolcast entry: Eli\nscore:{G} = 2-0"
    findings = read(euro(), text)
    assert picks_of(euro(), findings) == {"Dee": ["reach:F=Spain", "reach:F=Italy"], "Eli": [f"{G}=2-0"]}


def test_a_forms_stamp_keeps_its_zone_and_its_sender_an_address():
    text = f"Zeit,Vorname,Nachname,Mail,{G} // 2024/06/10 1:05:00 PM GMT+2,Ana,Li,li@example.org,2-0"
    (submission,) = read(euro(), sheet(text)).submissions
    assert submission.author == ("Ana Li", "li@example.org", datetime(2024, 6, 10, 11, 5, tzinfo=UTC))


@pytest.mark.parametrize(
    "stamp", ["13 June 2024 18:00", "45456.75", "6/13/24 6:00 PM", "13.06.2024, 18.00.00"]
)
def test_a_stamp_in_any_column_and_form(stamp):
    (submission,) = read(euro(), sheet(f'Name,{G},Sent // Ana,2-0,"{stamp}"')).submissions
    assert submission.author.stamp == datetime(2024, 6, 13, 18)


def test_every_file_of_a_folder_or_zip_is_read_or_named():
    sheet(f"{G},2-0 // {H},1-1", "in/Ana.csv")
    write("in/Cy.pdf", "%PDF")
    write("in/Dee.xlsx", "cut short")
    with zipfile.ZipFile("in/more.zip", "w") as archive:
        archive.writestr("answers/Bo.csv", f"{G},3-1\n{H},0-2")
    findings = read(euro(), Path("in"))
    assert picks_of(euro(), findings) == BOTH
    assert [fault.file.name for fault in findings.bad_cells] == ["Cy.pdf", "Dee.xlsx"]


def test_an_ods_workbook():
    cells = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>'
        for text in (G, "2-0")
    )
    table = f'<table:table table:name="Tips"><table:table-row>{cells}</table:table-row></table:table>'
    with zipfile.ZipFile("Ana.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:document-content>{table}</office:document-content>")
    assert picks_of(euro(), read(euro(), Path("Ana.ods"))) == {"Ana": ANA[:1]}


@pytest.mark.parametrize(
    "text",
    [
        '"Rang";"Name";"Punkte";"Bonuspunkte";"Gesamtpunkte";"Gesamtspieltagssiege" // "1";"Ana";"14";"0";"31";"0" // '
        '"2";"Bo 2";"18";"4";"28";"0.25"',
        "Pos\t+/-\tName\tGER // SCO // 5:1\tHUN // SUI // 1:3\tP\tB\tS\tG // "
        "1.\t \tAna\t2:16\t0:2\t24\t10\t2,33\t31 // "
        "2.\t3\tBo 2\t\t\t0\t0\t\t28 // Seite 1 von 2",
        "1. // Ana // 2:16\t0:2\t24\t10\t2,33\t31 // 2. // 1 // Bo 2\t // \t\t0\t0\t\t28",
        "Pos Player Total R5 // 1 // Ana // 3EXACT // 31 // 3 // 2 // Bo 2\t // ?-? // 28 // 12.5",
        "1. Ana - 31 pts // 2. Bo 2: 28",
        "Ana;31 // Bo 2;28",
    ],
)
def test_leaderboards(text):
    findings = read(euro(), text.replace(" // ", "\n"))
    assert (findings.totals, findings.submissions) == ({"Ana": 31, "Bo 2": 28}, [])


def test_totals_are_banked_beside_champions_but_not_beside_picks_for_matches():
    findings = read(euro(), sheet("Name,Points,Champion // Ana,30,Spain"))
    assert (findings.totals, picks_of(euro(), findings)) == ({"Ana": 30}, {"Ana": ["champion=Spain"]})
    assert not read(euro(), sheet(f"Name,Points,{G} // Ana,30,2-0")).totals


def test_the_rebuilt_layouts_of_real_offices(shared):
    answers = {"clock-scores": {"clock_scores": True}}
    folders = sorted(path.parent for path in (shared / "cases/sheets").glob("*/expected.csv"))
    assert len(folders) >= 13
    for folder in folders:
        snapshot = Snapshot.open(str(folder / "rulebook.yaml"), Options())
        contest = Contest(snapshot.rulebook, snapshot.plain_forecast(), {"Tysklan": "Germany"})
        (path,) = (path for path in folder.iterdir() if path.stem not in ("expected", "rulebook"))
        findings = read(contest, path, **answers.get(folder.name, {}))
        with (folder / "expected.csv").open(encoding="utf-8") as file:
            expected = {
                (name, f"{question.removeprefix('score:')}={pick}")
                for name, question, pick in list(csv.reader(file))[1:]
            }
        found = {(name, pick) for name, picks in picks_of(contest, findings).items() for pick in picks}
        assert (found, findings.doubts, findings.bad_cells) == (expected, [], []), folder.name
