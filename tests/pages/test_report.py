"""The report, as its readers meet it."""

import re
from pathlib import Path

import pytest
from making import entries_file, rulebook, write_rows

from poolcast.formats.loading import load_tournament

SCORES = "scores: {stages: group, lines: {exact: 4, outcome: 2}}"
OPENER, NEXT_DAY = "score:Germany v Scotland", "score:Spain v Croatia"
LONG_NAME, ARABIC, MARKUP = "W" * 60, "محمد عبد الله", "<img src=x>"


@pytest.fixture
def report(cli):
    """Of Euro 2024, which Germany opened with 5-1 on 14 June. Gives the chat message and the page."""

    def of(entries, day=None, top="deadline: match", scores=SCORES):
        rules = rulebook("euro-2024", scores, "champion: {points: 10}", top=f"knockout_score: 90\n{top}")
        as_of = ["--as-of", day] if day else []
        ran = cli("report --sims 2048 --out page.html", rules, "--entries", entries_file(entries), *as_of)
        return ran.out, Path("page.html").read_text(encoding="utf-8")

    return of


def test_an_open_pick_is_nowhere_in_the_file(report):
    entries = {"Ana": [f"{OPENER}=9-8", f"{NEXT_DAY}=13-11"], "Bo": [f"{OPENER}=0-1", f"{NEXT_DAY}=11-13"]}
    _, page = report(entries, "2024-06-15")
    assert "9-8" in page
    assert "13-11" not in page
    assert "Spain v Croatia" not in page, "Whom to cheer for would give the pick away."
    _, page = report(entries, "2024-06-15", "deadline: round")
    assert "13-11" in page


def test_whom_to_cheer_for_follows_the_closed_picks_and_no_open_one(report):
    def cheers(anas, bos):
        semi_final = "ko_score:SF:Spain v France"
        entries = {
            "Ana": ["champion=Spain", f"{semi_final}={anas}"],
            "Bo": ["champion=France", f"{semi_final}={bos}"],
        }
        _, page = report(entries, "2024-07-09", scores="scores: {lines: {exact: 8, outcome: 4}}")
        return re.findall(r"(?s)Cheer for <b>(.*?)</span>", page)

    assert cheers("0-2", "2-0") == cheers("1-0", "0-1")
    assert any(cheer.startswith("Spain") for cheer in cheers("0-2", "2-0"))


def test_before_the_first_deadline_it_only_lists_who_has_entered(report):
    message, page = report({"Bo": ["champion=Albania"], "Ana": [f"{OPENER}=9-8"]}, "2024-06-14")
    assert "2 entries so far: Ana, Bo." in message
    assert "Fri 14 Jun" in message
    body = page.partition("<main>")[2]
    assert "Ana" in body
    assert not re.search("%|Albania|9-8|xpected", body + message)


def test_the_message_keeps_a_tie_whole_and_names_the_news(report):
    level = {f"Level {number}": [f"{OPENER}=1-0"] for number in range(7)}
    message, _ = report({"Cy": [f"{NEXT_DAY}=3-0"], **level}, "2024-06-16")
    assert "1. Cy 4" in message
    assert all(name in message.splitlines()[2] for name in level)
    assert "Up 7 places: Cy." in message
    assert "Sun 16 Jun" in message
    message, _ = report({"Cy": [f"{NEXT_DAY}=3-0"], **level}, "2024-06-19")
    assert "Best of Matchday 1: Cy, with 4." in message


def test_the_message_gives_points_as_the_page_does(report):
    thirds = "scores: {stages: group, lines: {exact: 4, outcome: 1.3333}}"
    message, page = report({"Ana": [f"{OPENER}=1-0"], "Bo": [f"{OPENER}=0-1"]}, "2024-06-19", scores=thirds)
    assert "<b>1.33</b>" in page
    assert re.findall(r"1\.3+", message) == ["1.33", "1.33"]


def test_at_the_end_it_names_the_winner_the_prizes_and_the_tie_break(report):
    entries = {"Ana": [f"{OPENER}=1-0", f"{NEXT_DAY}=1-0"], "Bo": [f"{OPENER}=5-1"], "Cy": [f"{OPENER}=0-1"]}
    message, page = report(entries, top="tie_breaks: [{most: exact_scores}]\nprizes: [€30, €10]")
    assert "Bo wins.\nPrizes: Bo €30, Ana €10" in message
    assert "Winner: <b>Bo</b>" in page
    assert page.count("Tie-break: most exact scores") == 2


def test_a_replay_leaves_the_current_report_alone(cli):
    cli("new pool --rules classic --tournament euro-2024 --me Ana")
    cli("import pool --yes", entries_file({"Ana": [f"{OPENER}=1-0"], "Bo": [f"{OPENER}=5-1"]}))
    cli("report pool --sims 256")
    current = Path("pool/report.html").read_bytes()
    cli("report pool --sims 256 --as-of 2024-06-15")
    assert Path("pool/report.html").read_bytes() == current
    assert "after 1 of 51" in Path("pool/report-2024-06-15.html").read_text(encoding="utf-8")


def test_it_reads_on_a_phone_without_scripts_and_agrees_with_the_standings(cli, report, visit):
    names = [LONG_NAME, ARABIC, MARKUP, *(f"P{number}" for number in range(30))]
    champions = ("Spain", "England", "France")
    entries = {
        name: [f"{OPENER}={number % 6}-1", f"champion={champions[number % 3]}"]
        for number, name in enumerate(names)
    }
    report(entries, "2024-07-14", "deadline: start")
    table = cli("standings rules.yaml --entries entries.csv --sims 2048 --as-of 2024-07-14 --format csv").rows
    page = visit("page.html", scripts=False)
    assert page.locator("#table a").all_inner_texts() == [row["contestant"] for row in table]
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 320

    page.locator("#table tr").last.scroll_into_view_if_needed()
    assert page.locator("#table th").first.bounding_box()["y"] == 0

    favourite = max(table, key=lambda row: float(row["win_chance"]))
    page.get_by_role("link", name=favourite["contestant"], exact=True).click()
    text = page.inner_text("body")
    assert f"Chance of first place: {float(favourite['win_chance']):.0%}" in text
    assert "Spain v England" in text
    assert f"Cheer for {entries[favourite['contestant']][1].removeprefix('champion=')}" in text
    page.go_back()
    page.get_by_role("link", name=MARKUP).click()
    assert "Out of the race for first place" in page.inner_text("body")
    page.go_back()
    page.get_by_role("link", name=LONG_NAME).click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_whole_season_of_a_hundred_people_is_under_3_megabytes(cli):
    season = load_tournament("premier-league-2024-25")
    matches = [" v ".join(slot.text for slot in fixture.sides) for fixture in season.fixtures]
    rows = [
        [
            f"Margot Lindqvist {person}",
            *(f"{(person + match) % 4}-{person * match % 3}" for match in range(380)),
        ]
        for person in range(100)
    ]
    entries = write_rows("entries.csv", [["Name", *matches], *rows])
    cli("report --sims 64 --out page.html", rulebook(season.id, SCORES), "--entries", entries)
    page = Path("page.html").read_bytes()
    assert page.count(b"Margot Lindqvist 99") > 380
    assert len(page) < 3_000_000


def test_one_of_a_real_familys_readers_finds_what_they_need(cli, shared, visit):
    entries = shared / "data/pools/wc2022-family-51/entries.csv"
    cli("report bolao-2022 --as-of 2022-12-09 --sims 8192 --out page.html --entries", entries)
    page = visit("page.html", scripts=False)
    page.get_by_role("link", name="P19", exact=True).click()
    page.locator(".person:target summary").first.click()
    text = page.inner_text("body")
    assert "with 251 points. Chance of first place" in text
    assert "Cheer for England" in text
    assert re.search(r"Senegal v Netherlands\s+0-2\s+0-2\s+10", text)


def test_a_persons_rows_add_up_and_shares_of_a_pot_are_money(cli):
    rules = rulebook("euro-2024", SCORES, top="prizes: [75%, 25%]")
    assert "without playing" in cli("new pool --not-playing --rules", rules).out
    cli("import pool --yes", entries_file({"Ana": [f"{OPENER}=1-0"], "Bo": [f"{OPENER}=5-1"]}))
    cli("fee pool €4")
    cli("adjust pool Ana 5 --reason quiz --date 2024-06-15")
    cli("report pool --sims 256 --as-of 2024-06-16 --out page.html")
    page = Path("page.html").read_text(encoding="utf-8")
    assert "The pot is €8. Prizes, from first place down: 75% (€6), 25% (€2)." in page
    ana = re.sub("<[^>]*>", "", page.partition("<h1>Ana</h1>")[2].partition("</section>")[0])
    assert all(text in ana for text in ("with 7 points", "Matchday 1 2", "Adjustment quiz 5"))
    assert page.count("Adjustments:") == 1
    assert "Ana 75% (€6), Bo 25% (€2)" in cli("standings pool --sims 256").out
