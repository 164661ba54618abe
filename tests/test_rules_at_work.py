"""Rules that decide a pool, each checked through the commands against a figure worked out by hand."""

from making import entries_file, rulebook, write

OUTCOMES = "outcomes: {stages: group, lines: {outcome: 1}}"


def test_a_round_closes_with_its_first_match(cli):
    def advised(deadline):
        rules = rulebook("euro-2024", OUTCOMES, top=f"deadline: {deadline}")
        rows = cli("pick --as-of 2024-06-15 --sims 256 --format csv", rules).rows
        return {row["question"] for row in rows}

    # The opener was played the day before. Spain v Croatia is of its matchday, and Spain v Italy of the next.
    assert {"outcome:Spain v Croatia", "outcome:Spain v Italy"} <= advised("match")
    assert "outcome:Spain v Croatia" not in advised("round")
    assert "outcome:Spain v Italy" in advised("round")


def test_the_quota_pays_more_for_a_rarer_outcome(cli):
    rules = rulebook("euro-2024", "outcomes: {stages: group, quota: {min: 2, max: 10}}")

    def paid(backers):
        picks = {f"P{n}": [f"outcome:Germany v Scotland={1 if n < backers else 2}"] for n in range(10)}
        rows = cli("standings --sims 64 --format csv", rules, "--entries", entries_file(picks)).rows
        return max(float(row["points"]) for row in rows)

    # 2 + 10 / 10 × (1 / share - 1), and at most 10.
    assert [paid(backers) for backers in (10, 5, 2, 1)] == [2, 3, 6, 10]


def test_the_stronger_team_is_favoured_in_a_shoot_out():
    from poolcast.store.options import Options
    from poolcast.store.snapshot import Snapshot

    cup = write(
        "cup.yaml", "starts: 2030-03-01\nno_extra_time: [final]\nbracket: {final: {1: Spain v China}}\n"
    )
    worlds = Snapshot.open(str(cup), Options()).forecast.simulator().worlds(100_000)
    spain, china = worlds.score(0, "90")
    spain_in_all, china_in_all = worlds.score(0, "shoot_out")
    assert (spain_in_all > china_in_all)[spain == china].mean() > 0.55
