"""Real pools against the tables that their organisers published."""

from datetime import date, timedelta

import numpy as np
import pytest
from making import read_rows

from poolcast.field.standings import Standings
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Picker

POOLS = {
    "bolao-2022": "wc2022-family-51",
    "porra-2026": "wc2026-office-24",
    "porra-large-2026": "wc2026-large-106",
}


def pool_file(shared, rules, name):
    return shared / "data/pools" / POOLS[rules] / f"{name}.csv"


def opened(shared, rules, **options):
    return Snapshot.open(rules, Options(entries=(pool_file(shared, rules, "entries"),), **options))


@pytest.mark.parametrize(("rules", "count"), [("bolao-2022", 51), ("porra-2026", 24)])
def test_every_published_total(cli, shared, rules, count):
    rows = cli(f"standings {rules} --format csv --entries", pool_file(shared, rules, "entries")).rows
    published = {
        row["contestant"]: row["total"] for row in read_rows(pool_file(shared, rules, "leaderboard"))
    }
    assert len(published) == count
    assert {row["contestant"]: row["points"] for row in rows} == published


def test_illegal_entries_are_scored_and_listed_but_fail_the_check(cli, shared):
    entries = pool_file(shared, "porra-2026", "entries")
    assert (
        "the outcome contradicts the score" in cli("standings porra-2026 --format csv --entries", entries).err
    )
    assert "P05" in cli("check porra-2026 --entries", entries, status=2).err


def test_the_thirteen_daily_tables(shared):
    snapshot, rows = (
        opened(shared, "bolao-2022"),
        read_rows(pool_file(shared, "bolao-2022", "leaderboard_daily")),
    )
    days = sorted({row["date"] for row in rows})[:13]
    assert days[-1] == "2022-12-02"
    for day in days:
        table = Standings(snapshot.on(date.fromisoformat(day) + timedelta(days=1)).field)
        ours = dict(zip(table.names, table.board.parts_now["matches"], strict=True))
        assert ours == {row["contestant"]: float(row["total"]) for row in rows if row["date"] == day}


@pytest.mark.parametrize("rules", POOLS)
def test_no_legal_real_entry_expects_more_than_ours(shared, rules):
    picker = Picker(Snapshot.open(rules, Options(sims=20_000)).wound_back().field)
    entries = opened(shared, rules).wound_back().entries
    legal = [
        entry for entry, broken in zip(entries, picker.contest.breaches(entries), strict=True) if not broken
    ]
    assert len(legal) > 10
    assert max(map(picker.reporting.worth, legal)) < picker.choose("points", {}).summary.expected


@pytest.mark.parametrize("rules", POOLS)
def test_on_every_day_chances_add_up_and_nobody_is_out_wrongly(shared, rules):
    snapshot = opened(shared, rules, sims=256)
    winners = Standings(snapshot.field).ranks == 1
    for day in snapshot.days:
        table = Standings(snapshot.on(day).field)
        chances = table.outlook().win_chance
        assert chances.sum() == pytest.approx(1)
        assert not (table.out & (winners | (chances > 0))).any()
    assert chances == pytest.approx(winners / winners.sum())
    assert np.array_equal(table.out, ~winners)
