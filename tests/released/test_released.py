"""What release 0.1.0 stored, printed and documented. It wrote every file in the folders beside this one."""

import shutil
from pathlib import Path

import pytest
from making import read_rows
from manual import run_examples

RELEASED = Path(__file__).parent
POOLS = sorted(path.name for path in (RELEASED / "pools").iterdir())
RULEBOOKS = read_rows(RELEASED / "printed" / "rulebooks.csv")


@pytest.fixture(params=POOLS)
def pool(request):
    shutil.copytree(RELEASED / "pools" / request.param, request.param)
    return request.param


def ranks_and_points(rows):
    return {row["contestant"]: (row["rank"], row["points"]) for row in rows}


def assert_has_its_points(cli, pool):
    printed = ranks_and_points(read_rows(RELEASED / "printed" / f"{pool}-standings.csv"))
    assert ranks_and_points(cli(f"standings {pool} --sims 256 --format csv").rows) == printed


def test_a_pool_opens_with_the_same_points(cli, pool):
    assert_has_its_points(cli, pool)


def test_a_pool_is_scored_on_the_forecasts_that_it_stored(cli, pool):
    def scores(rows):
        return {(row["forecaster"], row["subject"]): (row["n"], row["rps"]) for row in rows}

    printed = scores(read_rows(RELEASED / "printed" / f"{pool}-evaluate.csv"))
    assert printed.items() <= scores(cli(f"evaluate {pool} --sims 256 --format csv").rows).items()


def test_a_change_that_the_release_made_can_be_undone(cli):
    shutil.copytree(RELEASED / "pools" / "own-cup", "pool")

    def points_of_elli():
        rows = cli("standings pool --sims 256 --format csv").rows
        return next(float(row["points"]) for row in rows if row["contestant"] == "Elli")

    with_a_void_champion = points_of_elli()
    cli("undo pool")
    assert points_of_elli() == with_a_void_champion + 10


def test_writing_to_a_pool_loses_nothing(cli):
    shutil.copytree(RELEASED / "pools" / "under-way", "under-way")
    stored = read_rows("under-way/forecasts.csv")
    cli("result under-way 'Saudi Arabia v Palestine' 0-5 --date 2027-12-23")
    cli("result under-way 'Saudi Arabia v Palestine' 2-0 --date 2027-12-23")
    assert_has_its_points(cli, "under-way")
    kept = [{column: row[column] for column in stored[0]} for row in read_rows("under-way/forecasts.csv")]
    assert [row for row in stored if row not in kept] == []


def test_the_first_change_makes_it_format_2_and_undo_takes_that_back(cli, pool):
    def files():
        return {path.name: path.read_bytes() for path in Path(pool).glob("[!.]*")}

    before = files()
    cli(f"fee {pool} 5")
    assert b"format: 2" in files()["pool.yaml"]
    assert_has_its_points(cli, pool)
    cli(f"undo {pool}")
    assert files() == before


def contest_of(row):
    return row["rulebook"] + (f" --tournament {row['tournament']}" if row["tournament"] else "")


@pytest.mark.parametrize("printed", RULEBOOKS, ids=lambda row: row["rulebook"])
def test_a_bundled_rulebook_pays_the_same(cli, printed):
    entries = RELEASED / "entries" / f"{printed['rulebook']}.csv"
    rows = cli(f"standings {contest_of(printed)} --sims 128 --format csv --entries", entries).rows
    paid = {row["contestant"]: float(row["points"]) for row in rows}
    assert paid == pytest.approx({name: float(printed[name]) for name in ("Ana", "Bo")})


@pytest.mark.parametrize("printed", RULEBOOKS, ids=lambda row: row["rulebook"])
def test_the_best_entry_is_worth_the_same(cli, printed):
    picked = cli(f"pick {contest_of(printed)} --model eloratings --sims 4096 --format json").json
    on_its_picks = sum(row["expected_points"] for row in picked["picks"])
    # What the crowd's share pays depends on how rivals are imagined, which is refitted.
    by_the_crowd = printed["rulebook"] in ("jokers", "quota", "upset-bonus")
    assert on_its_picks == pytest.approx(float(printed["expected_points"]), rel=0.2 if by_the_crowd else 0.02)


@pytest.mark.parametrize("page", sorted((RELEASED / "documented").iterdir()), ids=lambda page: page.name)
def test_the_documented_commands_work(cli, page):
    run_examples(cli, page)
