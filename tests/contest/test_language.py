"""Chosen matches, rounds, bonus questions and leagues, in tournaments that were really played."""

from datetime import date

import pytest
from making import LEAGUE, TOP, points, read_rows, rulebook, standings, write

from poolcast.contest.notation import Notation
from poolcast.contest.picks import Entry
from poolcast.field.imagined import imagined_entries
from poolcast.field.standings import Standings
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

LADDER = "scores: {lines: {exact: 4, margin and not draw: 3, outcome: 2}}"


def test_a_decisive_score_says_who_goes_through():
    rules = rulebook(
        "euro-2024",
        "scores: {stages: knockouts, pay: sum, lines: {exact: 2, outcome: 3}}",
        "advancers: {points: 2}",
        top="knockout_score: 120",
    )
    score, england = "ko_score:QF:England v Switzerland=", "ko_advance:QF:England v Switzerland=England"
    entries = {
        "A": [score + "1-1", england],
        "B": [score + "2-1"],
        "C": [score + "1-2"],
        "D": [score + "0-0", england],
        "E": [score + "1-2", england],
    }
    table = standings(rules, entries)
    assert table.points.tolist() == [7, 2, 0, 5, 2]
    assert table.breaches() == ["E: England v Switzerland (quarter-final): the team that loses goes on."]


def test_an_outcome_that_follows_from_a_score_counts_once(cli):
    rules = rulebook(
        "euro-2024",
        "outcomes: {stages: group, lines: {outcome: 1}}",
        "scores: {stages: group, lines: {exact: 3}}",
    )
    picks = [f"{row['question']}={row['pick']}" for row in cli("pick --sims 2000 --format csv", rules).rows]
    entries = {"Ana": [pick for pick in picks if pick.startswith("score")], "Bo": picks}
    before = standings(rules, entries, as_of=date(2024, 6, 14))
    assert not before.breaches()
    assert before.outlook().win_chance.tolist() == [0.5, 0.5]
    ana, bo = standings(rules, entries).points
    assert ana == bo > 0


def test_a_void_match_pays_nobody():
    league = LEAGUE + "matches: [{teams: Spain v Japan, date: 2027-03-01, status: void}]\n"
    questions = "scores: {lines: {not exact: 1}, missing: 1-0}", "match_goals: {points: 1}"
    rules = rulebook(league, *questions, top="deadline: match")
    contest = standings(rules, {"Ann": ["champion=Spain", "score:Spain v Japan=0-0"]}).contest
    assert points(rules, "score:Spain v Japan=0-0", "goals:Spain v Japan=0") == 0
    assert contest.bounds().high == 2 * 11


def test_a_team_in_the_right_place_pays_though_it_is_listed_twice():
    rules = rulebook("world-cup-2022", "group_order: {each: 3}", "podium: {champion: 9, runner_up: 5}")
    assert points(rules, "group:A:1=SEN", "group:A:2=SEN", "champion=FRA", "runner_up=FRA") == 3 + 5


def test_near_misses_of_a_players_name_are_listed_and_two_spellings_pay_once():
    rules = rulebook("euro-2024", "answer: {id: top_scorer, points: 2, count: 2}")
    entries = {
        "Ann": ["top_scorer=Kane", "top_scorer=Harry Kane"],
        "Bo": ["top_scorer=Gakpo", "top_scorer=Olmo"],
    }
    table = standings(rules, entries | {"Cy": ["top_scorer=Kane (England)"]})
    assert table.points.tolist() == [2, 4, 0]
    near = table.contest.near_misses([person.entry for person in table.field.known])
    assert list(map(str, near)) == ["Top scorer: does 'Kane (England)' (Cy) mean Harry Kane?"]


@pytest.mark.parametrize(
    ("tournament", "question", "right"),
    [
        ("world-cup-2022", "{id: most_goals}", "France"),
        ("world-cup-2022", "{id: most_goals, matches: group}", "England, Spain"),
        ("world-cup-2022", "{id: most_conceded}", "Costa Rica"),
        ("world-cup-2022", "{id: how_far, team: Morocco}", "Semi-final"),
        ("world-cup-2022", "{id: germany, about: how_far, team: Germany}", "Groups"),
        ("premier-league-2024-25", "{id: relegated}", "Ipswich Town, Leicester City, Southampton"),
        ("premier-league-2024-25", "{id: halfway_leader}", "Liverpool"),
        ("premier-league-2024-25", "{id: fewest_conceded}", "Arsenal"),
        ("premier-league-2024-25", "{id: total_goals}", "1115"),
        ("premier-league-2024-25", "{id: place, team: Spurs}", "17"),
        ("champions-league-2024-25", "{id: how_far, team: Celtic}", "Play-off"),
    ],
)
def test_the_results_settle_bonus_questions(tournament, question, right):
    (asked,) = Snapshot.open(str(rulebook(tournament, f"answer: {question}")), Options()).contest.answers
    assert sorted(asked.happened(asked.key).split(", ")) == right.split(", ")


def test_how_far_is_settled_when_the_team_goes_out_and_not_before():
    rules = rulebook("world-cup-2022", "answer: {id: how_far, team: Brazil, points: 3}")
    earned = [points(rules, "how_far=quarterfinals", as_of=date(2022, 12, day)) for day in (9, 10)]
    assert earned == [0, 3]


def test_each_leg_is_a_match_and_the_tie_has_one_winner():
    rules = rulebook("champions-league-2024-25", LADDER, "advancers: {points: 10}", top="knockout_score: 120")
    legs = "ko_score:SF:Barcelona v Inter=3-3", "ko_score:SF:Inter v Barcelona=4-3"
    assert points(rules, *legs, "ko_advance:SF:Barcelona v Inter=Inter") == 18
    assert points(rules, legs[1]) == 4


EVERYTHING = (
    "scores: {matches: [MD1-MD2, knockouts], lines: {exact: 4, outcome: 2, not outcome: -1}}",
    "jokers: {}",
    "round_bonus: {right: {6: 2}}",
    "repeat_limit: {at_most: 2}",
    "match_goals: {matches: MD1, points: 1}",
    "closest_scores: {matches: MD1, points: [2, 1]}",
    "group_order: {places: 3, each: 2, member: 1}",
    "podium: {champion: 5, runner_up: 3}",
    "answer: {id: bottom, places: 17-18, points: 1}",
    "holdings: {count: 2, win: 1}",
)
KNOCKOUTS = (
    "advancers: {points: 1}",
    "reach: {stage: quarter_final, each: 1}",
    "reach: {stage: final, steps: {all: 9}}",
)


@pytest.mark.parametrize(
    ("season", "more"), [("bundesliga-2024-25", ()), ("champions-league-2024-25", KNOCKOUTS)]
)
def test_advice_and_imagined_rivals_are_whole_and_legal_in_club_football(cli, season, more):
    rules = rulebook(season, *EVERYTHING, *more, top="knockout_score: 120\ndeadline: round")
    advised = write("mine.csv", cli("pick --sims 1000 --rivals 3 --format csv", rules).out)
    snapshot = Snapshot.open(str(rules), Options(sims=1000, entries=(advised,))).wound_back()
    contest = snapshot.contest
    entries = [*snapshot.entries, *(Entry("", picks) for picks in imagined_entries(snapshot.field, 5))]
    assert not any(contest.breaches(entries))
    for entry in entries:
        assert all(line.item is not None for line in Notation(contest).lines(entry, empty_too=True))


def test_a_bracket_cannot_be_asked_for_where_ties_are_drawn(cli):
    rules = rulebook("champions-league-2024-25", "champion: {points: 1}", top="bracket: legal")
    assert "line 2: The ties of" in cli("check", rules, status=2).err


def test_the_nearest_guess_is_not_aimed_at_a_chance_gap_between_imagined_rivals(cli):
    rules = rulebook("euro-2024", "answer: {id: total_goals, points: 5, closest: true}")
    told = [cli(f"pick --rivals 45 --sims 4000 --seed {seed} --format json", rules).json for seed in (1, 2)]
    assert {each["method"] for each in told} == {"search"}
    # Against 45 people who guess as well as the model, nobody can expect to be nearest often.
    assert all(0.05 < each["expected_points"] < 0.5 for each in told)


@pytest.mark.parametrize(
    ("prizes", "told"), [("[€25, 12.50]", "€25, €12.50"), ("[60%, 40%]", "60%, 40%"), ("200 kr", "200 kr")]
)
def test_prizes_keep_their_unit(cli, prizes, told):
    rules = rulebook("euro-2024", "champion: {points: 1}", top=f"prizes: {prizes}")
    assert f"from first place down: {told}." in cli("check --sims 500", rules).out


def test_faults_point_at_their_own_lines_in_order(cli):
    text = """\
tournament: asian-cup-2027
knockout_score: 90
questions:
  - scores:
      matches:
        - MD1
        - Japn
  - scores:
      lines:
        exact: 5
        goal difference: 3
  - reach:
      each: 2
      stage: round_of_32
  - answer:
      points: 3
      id: Top scorer
prizes: [€5, 30%]
"""
    faults = cli("check", write("rules.yaml", text), status=2).err.splitlines()
    expected = (7, "Japan?"), (11, "margin?"), (14, "no last 32"), (17, "as in top_scorer"), (18, "one unit")
    for fault, (line, words) in zip(faults, expected, strict=True):
        assert f"line {line}:" in fault
        assert words in fault


def test_people_can_be_put_in_order_by_name():
    rules = rulebook("euro-2024", "champion: {points: 1}", top="tie_breaks: [{order: [cy, Ann]}]")
    assert standings(rules, {name: ["champion=Spain"] for name in ("Ann", "Bo", "Cy")}).ranks.tolist() == [
        2,
        3,
        1,
    ]


def test_side_tables_count_their_own_matches_and_parts():
    tables = "[{per: month}, {name: Hosts, matches: Germany}, {name: Bonus, parts: podium}]"
    rules = rulebook(
        "euro-2024", LADDER, "champion: {points: 9}", top=f"knockout_score: 90\nside_tables: {tables}"
    )
    picks = "score:Germany v Scotland=5-1", "score:Spain v Croatia=1-0", "ko_score:F:Spain v England=1-0"
    table = standings(rules, {"Ann": [*picks, "champion=Spain"]})
    earned = {side.table.title: side.points[0] for side in table.side_tables(table.contest.side_tables)}
    assert earned == {"June 2024": 6, "July 2024": 3, "Hosts": 4, "Bonus": 9}


def test_a_kicktipp_season_matchday_by_matchday(shared):
    pool = shared / "data/pools/bundesliga-2023-24-kicktipp-7"
    rules = rulebook(
        "bundesliga-2023-24", LADDER, top="side_tables: [{per: round}]\ntie_breaks: [{most: matchday_wins}]"
    )
    options = Options(entries=(pool / "entries.csv",), history=shared / "data/clubs", sims=64)
    table = Standings(Snapshot.open(str(rules), options).field)
    totals = {row["contestant"]: float(row["total"]) for row in read_rows(pool / "leaderboard.csv")}
    assert dict(zip(table.names, table.points, strict=True)) == totals
    rounds = {side.table.name: side for side in table.side_tables()}
    rows, wins = read_rows(pool / "matchdays.csv"), dict.fromkeys(table.names, 0)
    assert len(rows) == 147
    for row in rows:
        side, name = rounds[f"MD{row['matchday']}"], row["contestant"]
        assert side.points[table.names.index(name)] == float(row["points"])
        assert (name in side.winners) / len(side.winners) == pytest.approx(float(row["win_share"]), abs=0.01)
        wins[name] += float(row["win_share"])
    by_rank = [name for _, name in sorted(zip(table.ranks, table.names, strict=True))]
    assert by_rank == sorted(table.names, key=lambda name: (-totals[name], -wins[name]))


def test_a_pool_of_chosen_matches_is_advised_on_those_alone(cli, shared):
    pool = shared / "data/pools/euro2024-friends-8"
    questions = {row["question"] for row in read_rows(pool / "entries.csv")}
    chosen = ", ".join(
        sorted(question.removeprefix("score:") for question in questions if question.startswith("score:"))
    )
    scores = f"scores: {{matches: [{chosen}, R16, QF, SF], lines: {{exact: 3, outcome: 1}}}}"
    rules = rulebook("euro-2024", scores, "jokers: {}", top="deadline: round\nknockout_score: 90")
    rows = cli("standings --format csv", rules, "--entries", pool / "entries.csv").rows
    published = {row["contestant"]: row["total"] for row in read_rows(pool / "leaderboard.csv")}
    assert {row["contestant"]: row["points"] for row in rows} == published
    contest = Snapshot.open(str(rules), Options()).contest
    asked = {Notation(contest).parse(question).key for question in questions if "score:" in question}
    advised, jokers = set(), set()
    for day in ("06-14", "06-29", "07-05", "07-09"):
        for row in cli(f"pick --as-of 2024-{day} --sims 1000 --format csv", rules).rows:
            named = Notation(contest).parse(row["question"])
            if named.key.word == "joker":
                jokers.add(named.read(row["pick"]))
            else:
                advised.add(named.key)
    assert len(asked) == 29
    assert advised == asked
    assert len(jokers) == 6
    assert jokers <= {key.match for key in asked}


@pytest.mark.parametrize(
    "path", sorted((TOP / "tests/contest/surveyed").glob("*.yaml")), ids=lambda path: path.stem
)
def test_a_surveyed_rulebook_gets_a_legal_entry(cli, path):
    advised = write("mine.csv", cli("pick --sims 1000 --rivals 3 --format csv", path).out)
    snapshot = Snapshot.open(str(path), Options(entries=(advised,)))
    assert snapshot.contest.breaches(snapshot.entries) == [[]]
    assert Standings(snapshot.field).points[0] > 0


def test_an_id_that_a_cups_rulebook_gives_a_kind_keeps_its_own_meaning():
    rules = rulebook(
        "euro-2024", "answer: {id: last, kind: team, points: 1}", "answer: {id: most_goals, kind: team}"
    )
    answers = Snapshot.open(str(rules), Options()).contest.answers
    assert [(question.count, question.is_modelled) for question in answers] == [(0, False), (0, True)]


def test_repeating_a_score_is_listed_but_missed_picks_are_not():
    rules = rulebook(
        "euro-2024", "scores: {stages: group, lines: {exact: 1}, missing: 0-0}", "repeat_limit: {at_most: 1}"
    )
    entries = {
        "Ann": ["score:Spain v Croatia=2-1"],
        "Bo": ["score:Spain v Croatia=2-1", "score:Italy v Albania=1-2"],
    }
    assert standings(rules, entries).breaches() == ["Bo: More than 1 pick of MD1 is 2-1, either way round."]


def test_a_round_bonus_counts_knockouts_whichever_team_is_listed_first():
    questions = "scores: {stages: knockouts, lines: {mirror: 1}}", "round_bonus: {right: {all: 7}}"
    exact = "round_bonus: {of: exact_scores, right: {2: 10}}"
    rules = rulebook("euro-2024", *questions, exact, top="knockout_score: 90")
    assert points(rules, "ko_score:SF:Spain v France=2-1", "ko_score:SF:Netherlands v England=1-2") == 17


def test_a_pool_without_matches_has_no_round_tables():
    table = standings(rulebook("euro-2024", "champion: {points: 1}"), {"Ann": ["champion=Spain"]})
    assert table.side_tables() == []


@pytest.mark.parametrize(("terms", "jokers"), [("{}", 0), ("{compulsory: true}", 3)])
def test_a_joker_that_loses_on_average_is_played_only_if_it_must_be(cli, terms, jokers):
    rules = rulebook(
        "euro-2024", "scores: {stages: group, lines: {exact: 1, not exact: -1}}", f"jokers: {terms}"
    )
    rows = cli("pick --sims 256 --format csv", rules).rows
    assert sum(row["question"].startswith("joker") for row in rows) == jokers


def test_the_smaller_questions_are_imported_under_their_usual_headings(cli):
    answers = [
        f"answer: {{id: {name}, points: 1}}" for name in ("most_goals", "fewest_conceded", "most_conceded")
    ]
    scores = "scores: {matches: MD1, lines: {exact: 1}}", "repeat_limit: {at_most: 1/3}"
    cli(
        "new pool --rules",
        rulebook("euro-2024", "answer: {id: top_scorer, count: 2, points: 1}", *answers, *scores),
    )
    sheet = "Name,Top scorers,Team with most goals,Fewest goals conceded,Worst defence\n"
    cli("import pool --yes", write("a.csv", f"{sheet}Ana,Kane; Mbappe,Spain,Serbia,Georgia\n"))
    assert {(row["question"], row["pick"]) for row in read_rows("pool/entries.csv")} == {
        ("top_scorer", "Kane"),
        ("top_scorer", "Mbappe"),
        ("most_goals", "Spain"),
        ("fewest_conceded", "Serbia"),
        ("most_conceded", "Georgia"),
    }


def test_right_margins_break_a_tie():
    """Germany won 5-1, and Hungary lost 1-3."""
    rules = rulebook(
        "euro-2024",
        "scores: {matches: [Germany v Scotland, Hungary v Switzerland], lines: {outcome: 1}}",
        top="tie_breaks: [{most: right_margins}]",
    )
    picks = {"Ana": ("1-0", "0-1"), "Bo": ("4-0", "0-2"), "Cy": ("5-1", "0-1")}
    entries = {
        name: [f"score:Germany v Scotland={opener}", f"score:Hungary v Switzerland={second}"]
        for name, (opener, second) in picks.items()
    }
    assert standings(rules, entries).ranks.tolist() == [3, 1, 2]
    chances = standings(rules, entries, as_of=date(2024, 6, 14)).outlook().win_chance
    assert chances[0] > 0.4
