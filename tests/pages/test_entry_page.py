"""The entry page is filled in by tapping, in a real browser, and what it hands back is imported."""

from collections import Counter
from pathlib import Path

import pytest
from making import LEAGUE, read_rows, write
from openpyxl import load_workbook

# Taps at random until nothing is left to pick. A seeded generator makes every run the same.
FILL_IN = """seed => {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const any = (items) => items[Math.floor(random() * items.length)];
  const free = 'button[aria-pressed="false"]:enabled';
  const pressed = '[aria-pressed="true"]';
  const unfinished = (box) => {
    const count = box.closest(".prompt").querySelector(".note").textContent.match(/(\\d+) of (\\d+)/);
    return box.querySelector(free) && (count ? count[1] !== count[2] : !box.querySelector(pressed));
  };
  for (let box; (box = [...document.querySelectorAll("main .goals, main .options")].find(unfinished)); ) {
    any([...box.querySelectorAll(free)].slice(0, box.className === "goals" ? 3 : 99)).click();
  }
  for (let select; (select = [...document.querySelectorAll("select")].find((list) => !list.value)); ) {
    select.value = any([...select.options].slice(1)).value;
    select.dispatchEvent(new Event("change"));
  }
}"""


def page_of(cli, visit, rules, tournament="asian-cup-2027"):
    cli("new pool --me Sam --rules", rules, "--tournament", tournament)
    cli("export pool --blank --out form.html")
    page = visit("form.html")
    page.fill("#name", "=Zoë <b>")
    return page


def saved_file(page):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as("back.csv")
    return "back.csv"


def either_way_round(question, pick):
    if not question.startswith("ko_score"):
        return question, pick
    stage, _, teams = question.rpartition(":")
    return stage, frozenset(zip(teams.split(" v "), pick.split("-"), strict=True))


def stored():
    return Counter(either_way_round(row["question"], row["pick"]) for row in read_rows("pool/entries.csv"))


def shown(page):
    return Counter(
        either_way_round(*line.split(" = ")) for line in page.input_value("#text").splitlines()[1:]
    )


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_a_round_of_scores_with_a_joker(cli, visit):
    page = page_of(cli, visit, "jokers")
    for name in ("Saudi Arabia 2", "Palestine 1", "Kuwait 4+", "Kuwait 4+", "Oman 0", "Kuwait v Oman"):
        tap(page, name)
    tap(page, "Japan 3")  # Half a score is no pick.
    page.reload()
    cli("import pool --yes", saved_file(page))
    assert set(stored()) == {
        ("score:Saudi Arabia v Palestine", "2-1"),
        ("score:Kuwait v Oman", "5-0"),
        ("joker:MD1", "Kuwait v Oman"),
    }
    assert "=Zoë <b>" in cli("standings pool --sims 64").out
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.parametrize(
    ("rules", "tournament"),
    [
        ("bolao-2022", "world-cup-2022"),
        ("porra-2026", "world-cup-2026"),
        ("essex-2022", "asian-cup-2027"),
        ("poule", "euro-2024"),
    ],
)
def test_a_whole_bracket_is_legal_and_arrives_as_picked(cli, visit, rules, tournament):
    page = page_of(cli, visit, rules, tournament)
    page.evaluate(FILL_IN, 2027)
    picks = shown(page)
    assert sum(question == "reach:QF" for question, _ in picks) == 8
    assert sum(question == "champion" for question, _ in picks) == 1
    cli("import pool --yes", saved_file(page))
    assert stored() == picks
    cli("check pool --sims 64")


def test_a_team_that_is_taken_out_of_a_round_leaves_the_later_ones(cli, visit):
    page = page_of(cli, visit, "essex-2022")
    page.evaluate(FILL_IN, 7)
    champion = next(pick for question, pick in shown(page) if question == "champion")
    page.click(f'[data-key="reach:QF|{champion}"]')
    assert {question for question, pick in shown(page) if pick == champion} & {
        "reach:SF",
        "champion",
    } == set()
    assert "Still empty" in page.inner_text("#problems")


def test_limits_are_counted(cli, visit):
    questions = "[holdings: {count: 2, reach: {winner: 1}, budget: 10, prices: {Japan: 8, Iran: 5, Oman: 1}}]"
    page = page_of(cli, visit, write("r.yaml", f"tournament: asian-cup-2027\nquestions: {questions}\n"))
    tap(page, "Japan")
    tap(page, "Iran")
    assert "budget" in page.inner_text("#progress")
    tap(page, "Iran")
    tap(page, "Oman")
    assert page.inner_text("#progress") == "2 of 2 picked"


def test_both_forms_hold_only_what_is_open_with_its_date(cli):
    for name in ("form.html", "form.xlsx"):
        cli("export classic --tournament euro-2024 --as-of 2024-06-20 --blank --out", name)
    rows = {
        row[4]: row[3] for row in load_workbook("form.xlsx").active.iter_rows(min_row=5, values_only=True)
    }
    page = Path("form.html").read_text(encoding="utf-8")
    assert rows["score:Spain v Italy"].startswith("Thu 20 Jun")
    assert all(f'"{question}"' in page for question in rows)
    for closed in ("score:Germany v Scotland", "champion"):
        assert closed not in rows
        assert f'"{closed}"' not in page


def test_a_round_can_be_chosen(cli):
    cli("export classic --blank --round 2 --out form.csv")
    assert Counter(row["question"].split(":")[0] for row in read_rows("form.csv")) == {
        "score": 12,
        "champion": 1,
    }
    assert "MD3" in cli("export classic --blank --round MD9 --out other.csv", status=2).err


def test_a_predicted_table_is_tapped_in_order(cli, visit):
    page = page_of(cli, visit, "predict-the-table", write("league.yaml", LEAGUE))
    order = ["Norway", "Spain", "Ghana", "Japan"]
    for team in order:
        tap(page, team)
    cli("import pool --yes", saved_file(page))
    assert set(stored()) == {(f"table:{place}", team) for place, team in enumerate(order, 1)}


def test_the_text_for_a_chat_is_read_like_the_file(cli, visit):
    page = page_of(cli, visit, "close-counts")
    page.evaluate(FILL_IN, 11)
    cli("import pool --yes", write("chat.txt", page.input_value("#text")))
    assert len(shown(page)) >= 36
    assert stored() == shown(page)
    assert "=Zoë <b>" in cli("standings pool --sims 64").out
