import csv
from datetime import date

import pytest
from ratings.history.made_up import HEADER

from poolcast.files.errors import InputError
from poolcast.ratings.history import Region, region_after
from poolcast.ratings.history.extra_time import score_after_90
from poolcast.ratings.history.reading import read_history

PLAIN = (
    HEADER
    + "2022-11-20,Qatar,Ecuador,0,2,FIFA World Cup,Al Khor,Qatar,FALSE\n"
    + "2022-12-18,Argentina,France,3,3,FIFA World Cup,Lusail,Qatar,TRUE\n"
)


def read(tmp_path, text):
    (tmp_path / "results.csv").write_text(text, encoding="utf-8")
    return read_history(tmp_path)


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace(",", ";"),
        PLAIN.replace("home_team", "Home Team").replace("date", "DATE"),
        "My results\n\n" + PLAIN.replace("\n", "\n,,,\n"),
        PLAIN.replace("2022-11-20", "20/11/2022").replace("2022-12-18", "18 Dec 2022"),
        PLAIN + "2026-06-11,Mexico,South Africa,NA,NA,FIFA World Cup,Mexico City,Mexico,FALSE\n",
        HEADER + "".join(reversed(PLAIN.splitlines(keepends=True)[1:])),
        PLAIN.replace("TRUE", "yes").replace("FALSE", "0").replace(",3,3,", ",3.0,3.0,"),
    ],
    ids=["semicolons", "header", "title and gaps", "dates", "fixtures", "unsorted", "spellings"],
)
def test_files_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text).matches == read(tmp_path, PLAIN).matches


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (",3,3,", ",three,3,", "'three' is not a number of goals"),
        (",3,3,", ",-1,3,", "'-1' is not a number of goals"),
        (",3,3,", ",3,NA,", "'NA' is not a number of goals"),
        ("2022-12-18", "2022-13-18", "not a date"),
        ("2022-12-18", "0222-12-18", "The year 222"),
        ("Argentina", "France", "two different teams"),
        ("TRUE", "perhaps", "neither true nor false"),
    ],
)
def test_a_fault_names_its_line(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=rf"results\.csv, line 3: .*{cause}"):
        read(tmp_path, PLAIN.replace(old, new))


def test_missing_and_empty_files(tmp_path):
    with pytest.raises(InputError, match="Cannot read it"):
        read_history(tmp_path)
    with pytest.raises(InputError, match="no match with a score"):
        read(tmp_path, HEADER)


def test_who_is_at_home(tmp_path):
    assert read(tmp_path, PLAIN).host.tolist() == [1, 0]
    bare = "date,home_team,away_team,home_score,away_score"
    assert read(tmp_path, f"{bare}\n2020-01-01,Peru,Chile,1,0\n").host.tolist() == [1]
    rows = "2020-01-01,Peru,Chile,1,0,Chile\n2020-01-05,Peru,Chile,1,0,Spain\n"
    rows += "2020-01-09,USA,Peru,1,0,United States"
    assert read(tmp_path, f"{bare},country\n{rows}").host.tolist() == [-1, 0, 1]


def test_a_folder_gives_the_score_after_90_minutes_and_the_shootout(tmp_path):
    goals = [("Argentina", 23), ("Argentina", "45+2"), ("France", 80), ("France", "90+7")]
    goals += [("Argentina", 108), ("France", 118)]
    rows = "".join(f"2022-12-18,Argentina,France,{team},Somebody,{minute}\n" for team, minute in goals)
    (tmp_path / "goalscorers.csv").write_text("date,home_team,away_team,team,scorer,minute\n" + rows)
    (tmp_path / "shootouts.csv").write_text(
        "date,home_team,away_team,winner\n2022-12-18,Argentina,France,Argentina"
    )
    history = read(tmp_path, PLAIN)
    opener, final = history.between(date(2022, 11, 20), date(2022, 12, 18))
    assert (final.goals_90, final.goals, final.certain_90) == ((2, 2), (3, 3), True)
    assert final.shootout_winner == "Argentina"
    assert (opener.goals_90, opener.certain_90, opener.shootout_winner) == ((0, 2), False, None)
    assert history.before(date(2022, 12, 18)).teams == ("Qatar", "Ecuador")


@pytest.mark.parametrize(
    ("final", "minutes", "expected"),
    [
        ((2, 0), [[10, 93], []], ((2, 0), True)),
        ((1, 1), [[10], [94]], ((1, 1), True)),
        ((2, 1), [[10, 93], [50]], ((1, 1), True)),
        ((1, 1), [[103], [33]], ((0, 1), True)),
        ((2, 1), [[10, None], [50]], ((2, 1), False)),
        ((1, 0), [[100, 110], []], ((1, 0), False)),
    ],
    ids=["stoppage", "late equaliser", "extra time", "second leg", "no minute", "too many goals"],
)
def test_stoppage_time_is_not_extra_time(final, minutes, expected):
    assert score_after_90(final, minutes) == expected


def test_a_guest_keeps_its_region_and_a_mover_changes_it():
    assert region_after(Region.UNKNOWN, "Copa América") == Region.SOUTH_AMERICA
    assert region_after(Region.ASIA, "Copa América") == Region.ASIA
    assert region_after(Region.OCEANIA, "AFC Asian Cup qualification") == Region.ASIA
    assert region_after(Region.UNKNOWN, "CONCACAF Nations League") == Region.NORTH_AMERICA
    assert region_after(Region.EUROPE, "Friendly") == Region.EUROPE


def test_real_scores_after_90_minutes_and_knockouts(shared):
    history = read_history(shared / "data/men")
    rows = {(str(m.day), m.home, m.away): row for row, m in enumerate(history.matches)}
    with (shared / "data/rivals/match_odds.csv").open(encoding="utf-8") as file:
        for odds in csv.DictReader(file):
            match = history.matches[rows[odds["date"], odds["home"], odds["away"]]]
            assert match.goals_90 == (int(odds["home_goals_90"]), int(odds["away_goals_90"])), match
    qatar = slice(history.count_before(date(2022, 11, 20)), history.count_before(date(2022, 12, 19)))
    assert history.knockout[qatar].sum() == 16


def test_a_team_in_another_case_or_without_accents_is_the_same_team(tmp_path):
    rows = (
        f"2020-01-0{day},{team},Haiti,1,0\n" for day, team in enumerate(("CURACAO", "Curaçao", "Curaçao"), 1)
    )
    path = tmp_path / "results.csv"
    path.write_text("date,home_team,away_team,home_score,away_score\n" + "".join(rows), encoding="utf-8")
    assert set(read_history(path).teams) == {"Curaçao", "Haiti"}


def test_a_respelt_team_keeps_its_scorers_and_shoot_outs(tmp_path):
    files = {
        "results": "home_score,away_score\n2020-01-01,CURACAO,Haiti,1,1\n2020-01-02,Curaçao,Haiti,0,0\n"
        "2020-01-03,Curaçao,Haiti,0,0",
        "goalscorers": "team,scorer,minute\n2020-01-01,CURACAO,Haiti,CURACAO,A,100\n"
        "2020-01-01,CURACAO,Haiti,Haiti,B,110",
        "shootouts": "winner\n2020-01-01,CURACAO,Haiti,CURACAO",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.csv").write_text(f"date,home_team,away_team,{text}\n", encoding="utf-8")
    first = read_history(tmp_path).matches[0]
    assert (first.goals_90, first.shootout_winner) == ((0, 0), "Curaçao")
    assert first.scorers == (("Curaçao", "A"), ("Haiti", "B"))
