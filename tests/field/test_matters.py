"""What the prizes wait for, and what a leaderboard leaves known."""

from pathlib import Path

import pytest
from making import CUP, entries_file, rulebook, write

from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.views.leaderboard import place_text

SCORES = "scores: {lines: {exact: 4, outcome: 2}}"
BOOT = "answer: {id: boot, kind: player, points: 10}"
FIRST, SECOND, FINAL = "score:Spain v Japan", "score:Brazil v Norway", "score:Spain v Brazil"
ON_4 = {"Ana": [f"{FIRST}=2-0"], "Bo": [f"{FIRST}=1-0", f"{SECOND}=2-0"], "Cy": [f"{FIRST}=0-1"]}
BY_EXACT = "tie_breaks: [{most: exact_scores}]\nprizes: [€30, €10]\n"


@pytest.fixture
def pool(cli, monkeypatch):
    """Make a pool on a cup of four, and play it out: Spain 2-0 Japan, Brazil 1-0 Norway, Spain 1-0 Brazil."""

    def make(entries, *questions, top="prizes: [€30]", new="--not-playing", matches=3):
        cli(
            f"new pool {new} --rules",
            rulebook(CUP, *questions, top=f"knockout_score: 90\ndeadline: match\n{top}"),
        )
        if entries:
            cli("import pool --yes", entries_file(entries))
        monkeypatch.setenv("POOLCAST_NOW", "2027-03-20T12:00Z")
        for result in ("Spain 2-0 Japan", "Brazil 1-0 Norway", "Spain 1-0 Brazil")[:matches]:
            cli("result pool --date 2027-03-10", result)

    return make


def table():
    return Snapshot.open("pool", Options(sims=256)).standings


def kinds():
    return [matter.kind for matter in table().matters]


def import_totals(cli, *more, **totals):
    rows = "".join(f"{name},{points}\n" for name, points in totals.items())
    cli("import pool --yes", write("board.csv", f"Name,Points\n{rows}"), *more)


def answering(monkeypatch, *answers):
    replies = iter(answers)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("typer.confirm", lambda *_, **__: next(replies))


def test_a_near_miss_holds_back_the_winner_everywhere_until_it_is_ruled_on(cli, pool, monkeypatch):
    pool({"Ana": ["boot=Alvaro Moratta"], "Bo": [f"{FIRST}=2-0"]}, SCORES, BOOT)
    cli("result pool boot 'Alvaro Morata' --date 2027-03-10")
    shown, chat = cli("standings pool --sims 64").out, cli("report pool --sims 64").out
    page = Path("pool/report.html").read_text(encoding="utf-8")
    for text in (shown, chat, page):
        assert "provisional" in text and "Moratta" in text
        assert not any(claim in text for claim in ("Bo €30", "Bo wins", "Winner:", "To win"))
    assert "poolcast result pool spelling:boot 'Alvaro Moratta'" in shown and "poolcast result" not in chat
    assert "provisional" in cli("standings pool --format json").err
    assert "--all" in cli("settle pool", status=2).err

    answering(monkeypatch, False, True)
    cli("settle pool")
    assert table().prizes() == [("Bo", 30)]
    assert "Moratta" not in cli("result pool 'Spain 1-0 Brazil' --date 2027-03-11").out
    cli("settle pool --reopen")
    cli("settle pool")
    assert table().prizes() == [("Ana", 30)]


@pytest.mark.parametrize(("worth", "waits"), [(1, []), (4, ["spelling"])])
def test_a_near_miss_counts_only_if_it_reaches_a_prize(cli, pool, worth, waits):
    entries = {"Ana": ["boot=Alvaro Moratta"], "Bo": [f"{FIRST}=2-0", "boot=Alvaro Morato"]}
    pool(entries, SCORES, BOOT.replace("10", str(worth)))
    cli("result pool boot 'Alvaro Morata' --date 2027-03-10")
    assert kinds() == waits


def test_a_breach_counts_in_the_money_and_its_ruling_follows_a_rename(cli, pool):
    two_jokers = ["joker:SF=Spain v Japan", "joker:SF=Brazil v Norway"]
    entries = {
        "Ana": [f"{FIRST}=2-0", *two_jokers],
        "Bo": [f"{FIRST}=1-0"],
        "Cy": [f"{FIRST}=0-1", *two_jokers],
    }
    pool(entries, SCORES, "jokers: {per: round, factor: 2}")
    assert [matter.people for matter in table().matters] == [("Ana",)]
    cli("settle pool --all")
    cli("undo pool")
    assert not table().prizes()
    cli("settle pool --all")
    cli("rename pool Ana Zoe")
    assert table().prizes() == [("Zoe", 30)]


def test_near_names_are_asked_about_unless_both_picked_one_question(cli, pool, monkeypatch):
    entries = {"Eli": [f"{FIRST}=2-0"], "Elli": [f"{SECOND}=1-0"], **ON_4, "Anna": [f"{FIRST}=1-0"]}
    pool(entries, SCORES)
    assert [matter.people for matter in table().matters] == [("Elli", "Eli")]
    answering(monkeypatch, True)
    cli("settle pool")
    assert table().prizes() == [("Eli", 30)]


def test_declared_rivals_are_waited_for_until_a_leaderboard_fills_the_paid_places(cli, pool):
    pool({"Sam": [f"{FIRST}=0-1"]}, SCORES, top="prizes: [60%, 40%]", new="--me Sam --rivals 30")
    assert kinds() == ["rivals"]

    def of_thirty():
        return Snapshot.open("pool", Options(rivals=30)).standings

    import_totals(cli, Ana=9, Sam=0)
    assert not of_thirty().prizes()
    assert place_text(of_thirty()).startswith("2nd of the 2 known")
    import_totals(cli, Ana=9, Bo=8, Sam=0)
    assert of_thirty().prizes() == [("Ana", 60), ("Bo", 40)]


@pytest.mark.parametrize(
    ("top", "waits"),
    [
        ("prizes: [€20, €10]", []),
        ("prizes: [€20, €11]", ["pot"]),
        ("prizes: [50, 30, 20]", []),
        ("prizes: [100%]\nside_tables: [{per: round, prizes: €1}]", ["pot"]),
    ],
)
def test_prizes_never_exceed_the_pot_unasked(cli, pool, top, waits):
    pool(ON_4, SCORES, top=top)
    cli("fee pool €10")
    assert kinds() == waits
    assert not (waits and any(side.prizes for side in table().side_tables()))


def test_totals_that_known_picks_account_for_keep_tie_breaks_and_round_prizes(cli, pool):
    pool(ON_4, SCORES, top=BY_EXACT + "side_tables: [{per: round, prizes: €6}]")
    before = table()
    import_totals(cli, Ana=4, Bo=4, Cy=0)
    after = table()
    assert after.prizes() == before.prizes() == [("Ana", 30), ("Bo", 10)]
    assert after.side_tables()[0].prizes == [("Ana", 3), ("Bo", 3)]
    assert after.outlook().expected_prize.tolist() == before.outlook().expected_prize.tolist()

    import_totals(cli, Ana=4, Bo=4, Cy=0, Dee=2)
    assert table().prizes() == before.prizes() and not table().side_tables()
    assert "Round winners and prizes cannot be worked out" in cli("standings pool --sims 64").out


def test_a_tie_with_hidden_picks_waits_and_is_then_shared_in_the_chances_too(cli, pool):
    pool(ON_4, SCORES, top=BY_EXACT)
    import_totals(cli, Cy=0, Dee=4)
    assert [(matter.kind, matter.people) for matter in table().matters] == [("tie", ("Ana", "Bo", "Dee"))]
    cli("settle pool --all")
    assert table().prizes() == [(name, 13.33) for name in ("Ana", "Bo", "Dee")]
    assert table().outlook().win_chance.tolist() == pytest.approx([1 / 3, 1 / 3, 0, 1 / 3])


def test_a_total_draws_no_further_hits_for_someone_whose_picks_account_for_it(cli, pool):
    pool({"Ana": [f"{FIRST}=2-0"], "Bo": [f"{FIRST}=1-0"]}, SCORES.replace("2", "4"), top=BY_EXACT, matches=2)
    cli("import pool --yes", entries_file({name: [f"{FINAL}=1-0"] for name in ("Ana", "Bo")}))
    cli("result pool 'Spain v Brazil' moved to 2027-03-25 20:00")
    import_totals(cli, Ana=4, Bo=4)
    assert table().outlook().win_chance.tolist() == pytest.approx([1, 0], abs=1e-9)


def test_round_prizes_are_converted_through_the_pot_or_said_to_be_left_out(cli, pool):
    entries = {"Ana": [f"{FIRST}=2-0"], "Bo": [f"{FIRST}=1-0"]}
    pool(entries, SCORES, top="prizes: [50%, 10%]\nside_tables: [{per: round, prizes: €2}]", matches=2)
    assert "An overall prize" in cli("standings pool --sims 256").out
    without = table().outlook().expected_prize.sum()
    cli("fee pool €10")
    assert "overall" not in cli("standings pool --sims 256").out
    assert (without, table().outlook().expected_prize.sum()) == pytest.approx((60, 80))


def test_a_leaderboard_may_come_before_its_bonuses(cli, pool):
    pool({"Ana": ["champion=Spain"]}, SCORES, "champion: {points: 10}")
    import_totals(cli, Ana=0, Bo=6)
    assert "Ana has 10 less than their picks earn" in table().matters[0].sentence
    import_totals(cli, Ana=10, Bo=6)
    assert table().prizes() == [("Ana", 30)]


def test_without_known_picks_only_its_day_tells_whether_it_has_them(cli, pool):
    pool({}, SCORES, "champion: {points: 10}")
    import_totals(cli, "--as-of", "2027-03-11", Ana=2, Bo=6)
    assert kinds() == ["bonus"]
    import_totals(cli, Ana=12, Bo=6)
    assert table().prizes() == [("Ana", 30)]


def test_totals_from_before_a_change_of_the_points_are_named(cli, pool):
    pool({}, SCORES, matches=2)
    import_totals(cli, "--played", "F", Ana=2, Bo=6)
    rules = Path("pool/rulebook.yaml")
    rules.write_text(rules.read_text(encoding="utf-8").replace("exact: 4", "exact: 5"), encoding="utf-8")
    assert "points have changed since the totals of Ana, Bo" in table().open_questions()[0]
    cli("result pool 'Spain 1-0 Brazil' --date 2027-03-10")
    assert kinds() == ["rules"]
    import_totals(cli, Ana=2, Bo=7)
    assert table().prizes() == [("Bo", 30)]


def test_a_rounds_prize_waits_in_mid_play_too(cli, pool):
    top = "prizes: [€30]\nside_tables: [{per: round, prizes: €5}]"
    pool({"Sam": [f"{FIRST}=1-0"]}, SCORES, top=top, new="--me Sam --rivals 5", matches=2)
    assert table().side_tables()[0].prizes == []
    shown = cli("standings pool --sims 64").out
    assert "lacks 5 declared rivals" in shown and "To win" in shown
    cli("settle pool --all")
    assert table().side_tables()[0].prizes == [("Sam", 5)]


def test_nobody_is_out_whom_a_spelling_could_bring_back(cli, pool):
    picks = {"Ana": ["boot=Alvaro Moratta"], "Bo": ["boot=Alvaro Morata"], "Cy": ["boot=Dani Olmo"]}
    pool(picks, BOOT, matches=2)
    cli("result pool boot 'Alvaro Morata' --date 2027-03-10")
    assert table().out.tolist() == [False, False, True]
