"""The same entries in every shape that organisers hold them in."""

from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from making import entries_file, read_rows, rulebook, write, write_rows

from poolcast.teams import short_code

MINE = {
    "Ann": [
        "score:Qatar v Ecuador=0-2",
        "score:England v Iran=2-0",
        "group:A:1=Netherlands",
        "group:A:2=Senegal",
        "reach:F=Argentina",
        "reach:F=Brazil",
        "champion=Argentina",
    ],
    "Bo Ek": [
        "score:Qatar v Ecuador=1-1",
        "score:England v Iran=6-2",
        "group:A:1=Ecuador",
        "group:A:2=Qatar",
        "reach:F=France",
        "reach:F=Spain",
        "champion=Spain",
    ],
}


def workbook(name, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    Path(name).parent.mkdir(exist_ok=True)
    book.save(name)
    return Path(name)


def by_person(path):
    people = {}
    for row in read_rows(path):
        people.setdefault(row["contestant"], {}).setdefault(row["question"], []).append(row["pick"])
    return people


def heading(question, coded=False):
    kind, _, rest = question.partition(":")
    if kind == "score":
        return "-".join(map(short_code, rest.split(" v "))) if coded else rest.replace(" v ", " vs ")
    return {"group": f"Group {rest.replace(':', ' ')}", "champion": "Winner"}.get(kind, question)


def wide(people, coded=False):
    questions = list(dict.fromkeys(question for picks in people.values() for question in picks))
    rows = [
        [name, *(", ".join(picks.get(question, ())) for question in questions)]
        for name, picks in people.items()
    ]
    return [["Name", *(heading(question, coded) for question in questions)], *rows]


def one_person(picks):
    return [["My predictions"], [], *([heading(question), *items] for question, items in picks.items())]


def google_form(people):
    header, *rows = wide(people)
    titles = [f"{number}) {title}" if " vs " in title else title for number, title in enumerate(header)]
    first_thoughts = ["11/18/2022 9:00:00", rows[0][0].upper(), "9-9"]
    return [["Timestamp", *titles], *(["11/19/2022 10:00:00", *row] for row in rows), first_thoughts]


def file_each(people, save):
    for name, picks in people.items():
        save(f"in/{name}", one_person(picks))
    return "in"


SHAPES = {
    "a row each": lambda people: write_rows("in.csv", wide(people, coded=True), delimiter=";"),
    "a column each": lambda people: workbook(
        "in.xlsx", {"Pool": [["Match", *people], *list(zip(*wide(people), strict=True))[1:]]}
    ),
    "a sheet each": lambda people: workbook(
        "in.xlsx", {name: one_person(picks) for name, picks in people.items()}
    ),
    "a workbook each": lambda people: file_each(
        people, lambda name, rows: workbook(f"{name}.xlsx", {"Tips": rows})
    ),
    "a CSV each": lambda people: file_each(people, lambda name, rows: write_rows(f"{name}.csv", rows)),
    "a Google form": lambda people: write_rows("in.csv", google_form(people)),
}


@pytest.fixture
def pool(cli):
    questions = (
        "scores: {stages: group, lines: {exact: 3, outcome: 1}}",
        "group_order: {each: 1}",
        "reach: {stage: final, each: 2}",
        "champion: {points: 5}",
    )
    cli("new pool --me Ann --rules", rulebook("world-cup-2022", *questions))
    return Path("pool")


def totals(cli, *contest):
    return {
        row["contestant"].casefold(): row["points"]
        for row in cli("standings --format csv --sims 64", *contest).rows
    }


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_imports_to_the_same_leaderboard(cli, pool, shape):
    path = SHAPES[shape](by_person(entries_file(MINE)))
    assert "Bo Ek" in cli("import pool", path).out
    assert totals(cli, pool) == {"ann": "13", "bo ek": "5"}
    assert "Nothing has changed" in cli("import pool", path).out


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(
    ("rules", "name"),
    [
        ("bolao-2022", "wc2022-family-51"),
        ("porra-2026", "wc2026-office-24"),
        ("porra-large-2026", "wc2026-large-106"),
    ],
)
def test_real_entries_give_the_same_leaderboard_in_each_shape(cli, shared, rules, name, shape):
    original = shared / "data/pools" / name / "entries.csv"
    assert totals(cli, rules, "--entries", SHAPES[shape](by_person(original))) == totals(
        cli, rules, "--entries", original
    )


def test_a_blank_form_has_lists_and_comes_back_filled_in(cli, pool):
    cli("export pool --blank --out form.xlsx")
    for name, picks in by_person(entries_file(MINE)).items():
        book = openpyxl.load_workbook("form.xlsx")
        sheet = book["Entry"]
        sheet["C2"] = name
        for row in sheet.iter_rows(min_row=5):
            if picks.get(row[4].value):
                row[2].value = picks[row[4].value].pop()
        assert len(sheet.data_validations.dataValidation) == sheet.max_row - 4
        Path("back").mkdir(exist_ok=True)
        book.save(f"back/form ({len(name)}).xlsx")
    cli("import pool back")
    assert totals(cli, pool) == {"ann": "13", "bo ek": "5"}


@pytest.mark.parametrize("rules", ["porra-2026", "jokers", "brier", "confidence", "upset-bonus"])
@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_an_exported_entry_reads_back_whole(cli, rules, suffix):
    cli(f"export {rules} --sims 300 --out mine.{suffix}")
    read_back = cli(f"export {rules} --entries mine.{suffix} --as-of {opening(cli, rules)}").out
    assert read_back == cli(f"export {rules} --sims 300").out


def opening(cli, rules):
    return min(row["date"] for row in cli(f"table {rules} --table matches --format csv").rows if row["date"])


def test_blocks_side_by_side_with_numbers_beside_text(cli):
    rules = rulebook("world-cup-2022", "outcomes: {stages: group, lines: {outcome: 1}}")
    rows = [
        ["Group A", None, None, "Group B"],
        ["Qatar - Ecuador", 2, None, "USA - Wales", "X"],
        ["🇸🇳 v 🇳🇱", 1, None, "England - IR Iran", 1],
    ]
    assert totals(cli, rules, "--entries", workbook("Cy.xlsx", {"Tips": rows})) == {"cy": "3"}


@pytest.mark.parametrize("score", ["0-2", "0:2", "0 – 2"])
def test_scores_as_people_type_them(cli, pool, score):
    assert totals(cli, pool, "--entries", entries_file({"Ann": [f"score:Katar v Équateur={score}"]})) == {
        "ann": "3"
    }


def test_every_problem_is_listed_by_person_and_cell_and_nothing_is_written(cli, pool):
    rows = [
        ["Name", "Qatar v Ecuador", "Champion"],
        ["Ann", datetime(2022, 2, 1), "Spain"],
        ["Bo", "1-0", "Porugali"],
    ]
    error = cli("import pool", workbook("in.xlsx", {"Pool": rows}), status=2).err
    assert "cell B2, Ann: '2022-02-01' looks like a score that a spreadsheet turned into a date" in error
    assert "cell C3, Bo: 'Porugali' is not a team here. Did you mean Portugal?" in error
    assert not (pool / "entries.csv").exists()


@pytest.mark.parametrize(
    ("typed", "suggested"), [("Porugali", "Portugal"), ("Korea", "South Korea"), ("Congo", "DR Congo")]
)
def test_an_unknown_team_is_never_guessed_and_the_answer_is_remembered(cli, typed, suggested):
    cli("new pool --rules", rulebook("world-cup-2026", "champion: {points: 1}"))
    path = entries_file({"Ann": [f"champion={typed}"]})
    assert suggested in cli("import pool", path, status=2).err
    cli("import pool", path, "--alias", f"{typed}={suggested}")
    cli("import pool", entries_file({"Bo": [f"champion={typed}"]}))
    assert [row["pick"] for row in read_rows("pool/entries.csv")] == [suggested] * 2


def test_names_in_many_languages(cli):
    names = {
        "Netherlands": ["Holland", "Holanda", "Países Bajos", "Paesi Bassi", "NED", "🇳🇱", "alankomaat"],
        "United States": ["EE.UU.", "USA", "Estados Unidos", "Verenigde Staten"],
        "Czech Republic": ["Rep. Checa", "Chequia", "Tschechien"],
        "Ivory Coast": ["Elfenbenskusten", "Côte d'Ivoire", "COSTA DO MARFIM"],
        "England": ["Inglaterra", "Angleterre", "🏴󠁧󠁢󠁥󠁮󠁧󠁿"],
        "Bosnia and Herzegovina": ["Bosnia-Herz."],
        "France": ["Frankrike ", "Frankrig"],
        "DR Congo": ["Zaire"],
    }
    cli("new pool --rules", rulebook("world-cup-2026", "champion: {points: 1}"))
    typed = [(team, spelling) for team, spellings in names.items() for spelling in spellings]
    cli(
        "import pool",
        entries_file({f"P{n}": [f"champion={spelling}"] for n, (_, spelling) in enumerate(typed)}),
    )
    assert [row["pick"] for row in read_rows("pool/entries.csv")] == [team for team, _ in typed]


def test_a_dry_run_writes_nothing(cli, pool):
    assert "new" in cli("import pool --dry-run", write("a.csv", "Name,Champion\nAnn,Spain\n")).out
    assert not (pool / "entries.csv").exists()


def test_people_may_stand_on_either_side_of_the_matches(cli):
    rows = [
        ("Ana", "Match", "Bo", "Remarks"),
        ("5-1", "Germany v Scotland", "1-0", "ok"),
        ("Spain", "Champion", "Italy", "ok"),
    ]
    ran = cli(
        "standings classic --tournament euro-2024 --format csv --sims 64 --entries",
        write_rows("in.csv", rows),
    )
    assert {row["contestant"]: row["points"] for row in ran.rows} == {"Ana": "14", "Bo": "2"}


@pytest.mark.parametrize(
    "text",
    [
        "Match,Ana,Bo\nOpener,5-1,1-0\nSpain v Croatia,3-0,1-0\n",
        "contestant,question,pick\nAna,Opener,5-1\nAna,champion,Spain\n",
    ],
)
def test_a_score_beside_an_unknown_heading_is_never_passed_over(cli, text):
    ran = cli("standings classic --tournament euro-2024 --entries", write("in.csv", text), status=2)
    assert "line 2" in ran.err
    assert "5-1 stands beside no match" in ran.err


def test_names_that_differ_only_in_accents_are_pointed_out(cli):
    ran = cli(
        "standings classic --sims 64 --entries", write("in.csv", "Name,Champion\nJosé,Japan\nJose,Iran\n")
    )
    assert "'José' and 'Jose' count as two people" in ran.err


def test_a_form_without_a_name_is_not_named_after_the_blank_file(cli):
    path = write("entry-form (1).csv", "question,pick\nchampion,Japan\n")
    assert "Nobody's name" in cli("standings classic --entries", path, status=2).err
