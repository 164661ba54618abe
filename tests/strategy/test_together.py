"""Several entries of one owner."""

from itertools import combinations_with_replacement

import numpy as np
import pytest
from making import CUP, entries_file, read_rows, rulebook

from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot


def add_entries(cli, *names):
    for name in names:
        cli("add pool", name)
        cli("owner pool", name, "Sam")


def test_two_entries_are_the_pair_that_brute_force_finds(cli):
    cli("new pool --me Sam --rules", rulebook(CUP, "champion: {points: 1}"))
    rivals = ["Spain", "Spain", "Spain", "Spain", "Brazil", "Japan", "Norway"]
    cli("import pool --yes", entries_file({f"P{n}": [f"champion={team}"] for n, team in enumerate(rivals)}))
    assert "only one entry" in cli("together pool", status=2).err
    add_entries(cli, "Second")
    forecast = Snapshot.open("pool", Options(sims=20_000)).forecast
    titles = np.bincount(forecast.simulator(0).worlds(20_000).champion) / 20_000
    teams = forecast.tournament.teams

    def share(pair):
        mine, everyone = (
            np.array([picks.count(team) for team in teams]) for picks in (pair, [*pair, *rivals])
        )
        return titles @ (mine / everyone)

    worth = {pair: share(pair) for pair in combinations_with_replacement(sorted(teams), 2)}
    ran = cli("together pool --sims 20000 --format csv --save")
    assert sorted(row["pick"] for row in ran.rows) == list(max(worth, key=worth.get))
    assert {row["contestant"]: row["pick"] for row in read_rows("pool/entries.csv")}.items() >= {
        row["contestant"]: row["pick"] for row in ran.rows
    }.items()
    table = cli("standings pool --sims 20000 --format csv").rows
    chance = sum(float(row["win_chance"]) for row in table if row["contestant"] in ("Sam", "Second"))
    assert chance == pytest.approx(max(worth.values()), abs=0.015)
    assert f"wins: {chance:.1%}" in ran.err
    cli("undo pool")
    assert len(read_rows("pool/entries.csv")) == len(rivals)


def test_survivor_entries_do_not_all_ride_on_one_match(cli):
    cli("new pool --me Sam --rules last-man-standing --rivals 20")
    add_entries(cli, "Second", "Third")
    rows = cli("together pool --sims 4096 --as-of 2024-08-16 --format csv").rows
    assert [row["question"] for row in rows] == ["survivor:MD1"] * 3
    assert len({row["pick"] for row in rows}) > 1
