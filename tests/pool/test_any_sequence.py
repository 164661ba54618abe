"""Random imports, results, corrections, moves, voids, saves, updates and undos, against a plain model."""

import os
import shutil
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from making import rulebook, write

from poolcast.actions import results, voids
from poolcast.actions.door.admission import Admission
from poolcast.actions.door.offers import Offer
from poolcast.actions.door.own_entry import save_my_entry
from poolcast.actions.update import fill_results
from poolcast.contest.notation import Notation
from poolcast.field.standings import Standings
from poolcast.files.errors import InputError
from poolcast.ratings.history import History, Played
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot

MADE = datetime(2027, 2, 28, 9, tzinfo=UTC)
KICK_OFFS = {
    ("Spain", "Japan"): datetime(2027, 3, 1, 18, tzinfo=UTC),
    ("Japan", "Ghana"): datetime(2027, 3, 2, 18, tzinfo=UTC),
    ("Ghana", "Spain"): datetime(2027, 3, 3, 18, tzinfo=UTC),
}
matches = st.sampled_from(list(KICK_OFFS))
people = st.sampled_from(["Sam", "Bo"])
scores = st.sampled_from([(1, 0), (2, 0), (1, 1)])
happened = Counter()


@dataclass
class Model:
    answers: dict = field(default_factory=dict)
    """By person and match, every score that was let in, by its stamp."""
    unstamped: dict = field(default_factory=dict)
    """By person and match, when a first answer without a stamp came. Any stamped answer is later."""
    moved: dict = field(default_factory=dict)
    void: set = field(default_factory=set)
    typed: dict = field(default_factory=dict)
    downloaded: dict = field(default_factory=dict)

    @property
    def results(self):
        return self.downloaded | self.typed

    def kick_off(self, match):
        return self.moved.get(match, KICK_OFFS[match])

    def last_in_time(self, place):
        in_time = (stamp for stamp in self.answers.get(place, ()) if stamp < self.kick_off(place[1]))
        return max(in_time, key=lambda stamp: (stamp != self.unstamped.get(place), stamp), default=None)

    @property
    def picks(self):
        stamps = {place: self.last_in_time(place) for place in self.answers}
        return {place: self.answers[place][stamp] for place, stamp in stamps.items() if stamp}

    def points(self, person):
        total = 0
        for match, result in self.results.items():
            pick = self.picks.get((person, match))
            if pick and result != "void" and (person, match) not in self.void:
                same_outcome = (pick[0] > pick[1]) == (result[0] > result[1])
                total += 4 if pick == result else 2 if same_outcome else 0
        return total


class Pool(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        shutil.rmtree("pool", ignore_errors=True)
        shutil.copytree("fresh", "pool")
        self.model = Model()
        self.earlier = []
        self.now = MADE
        self.wait(1)
        notation = Notation(self.snapshot().contest)
        self.keys = {match: notation.parse(f"score:{' v '.join(match)}").key for match in KICK_OFFS}

    def snapshot(self, day=None):
        return Snapshot.open("pool", Options(as_of=day, sims=64))

    def is_open(self, match):
        return self.now < self.model.kick_off(match) and match not in self.model.results

    def act(self, action):
        """Tells whether it was done. Whatever changes a file is one undo step; what is refused changes none."""
        before, steps = deepcopy(self.model), len(list(Path("pool").glob(".undo/*")))
        self.picks_before = before.picks
        try:
            action()
        except InputError:
            assert len(list(Path("pool").glob(".undo/*"))) == steps
            return False
        added = len(list(Path("pool").glob(".undo/*"))) - steps
        assert added <= 1
        self.earlier += [before] * added
        return True

    def put(self, place, score, stamp):
        """A pick without a stamp comes after the one that it replaces."""
        model = self.model
        last = model.last_in_time(place)
        if not stamp and model.picks.get(place) == score:
            return
        if not stamp and not last:
            model.answers.get(place, {}).pop(model.unstamped.get(place), None)
            stamp = model.unstamped[place] = self.now - timedelta(microseconds=1)
        elif not stamp:
            stamp = (
                self.now if last == model.unstamped.get(place) else max(self.now, last + timedelta(seconds=1))
            )
        model.answers.setdefault(place, {})[stamp] = score

    def note_changed_picks(self, how):
        """A void goes with its pick."""
        picks = self.model.picks
        changed = {place for place, score in self.picks_before.items() if picks.get(place) != score}
        self.model.void -= changed
        happened[f"a pick changed by {how}"] += len(changed)

    @initialize(picks=st.dictionaries(matches, scores, min_size=2), hours_ago=st.sampled_from([None, 0]))
    def enter(self, picks, hours_ago):
        self.import_picks("Sam", picks, hours_ago)

    @rule(hours=st.sampled_from([1, 20]))
    def wait(self, hours):
        self.now += timedelta(hours=hours)
        os.environ["POOLCAST_NOW"] = self.now.isoformat()

    @rule(
        person=people,
        picks=st.dictionaries(matches, scores, min_size=1),
        hours_ago=st.sampled_from([None, 0, 30]),
    )
    def import_picks(self, person, picks, hours_ago):
        stamp = None if hours_ago is None else self.now - timedelta(hours=hours_ago)
        offers = [Offer(person, self.keys[match], score, stamp=stamp) for match, score in picks.items()]
        assert self.act(lambda: Admission(self.snapshot(), offers).commit("an import"))
        for match, score in picks.items():
            if self.lets_in((person, match), score, stamp):
                self.put((person, match), score, stamp)
            else:
                happened["a late import"] += 1
        self.note_changed_picks("an import")

    def lets_in(self, place, score, stamp):
        """A closed pick does not give way to another that may be older."""
        model, match = self.model, place[1]
        if not stamp or self.is_open(match):
            return self.is_open(match)
        last = model.last_in_time(place)
        may_be_older = last and (stamp < last if last == model.unstamped.get(place) else stamp == last)
        return stamp < model.kick_off(match) and not (may_be_older and model.picks[place] != score)

    @rule(picks=st.dictionaries(matches, scores, min_size=1), is_replay=st.booleans())
    def save(self, picks, is_replay):
        snapshot = self.snapshot(MADE.date() if is_replay else None)
        mine = snapshot.written.get("Sam", {}) | {self.keys[match]: score for match, score in picks.items()}
        assert self.act(lambda: save_my_entry(snapshot, mine))
        for match, score in picks.items():
            if self.is_open(match):
                self.put(("Sam", match), score, None)
            else:
                happened["a late save"] += 1
        self.note_changed_picks("a save")

    @precondition(lambda self: len(self.model.results) < len(KICK_OFFS))
    @rule(data=st.data(), hours=st.sampled_from([-30, 5]))
    def move(self, data, hours):
        match = data.draw(st.sampled_from([match for match in KICK_OFFS if match not in self.model.results]))
        moment = max(MADE + timedelta(minutes=30), self.now + timedelta(hours=hours))
        news = f"moved to {moment:%Y-%m-%d %H:%M}"
        assert self.act(lambda: results.record(self.snapshot(), " v ".join(match), news))
        self.model.moved[match] = moment
        self.note_changed_picks("a move")

    @rule(match=matches, result=scores | st.just("void"), is_turned=st.booleans())
    def record(self, match, result, is_turned):
        step = -1 if is_turned else 1
        value = result if result == "void" else "-".join(map(str, result[::step]))
        day = None if result == "void" else self.model.kick_off(match).date()
        assert self.act(lambda: results.record(self.snapshot(), " v ".join(match[::step]), value, day))
        happened["a correction"] += self.model.results.get(match, result) != result
        self.model.typed[match] = result

    @rule(match=matches)
    def delete(self, match):
        assert self.act(lambda: results.delete(self.snapshot(), " v ".join(match))) == (
            match in self.model.results or match in self.model.moved
        )
        self.model.moved.pop(match, None)
        self.note_changed_picks("a move")
        self.model.typed.pop(match, None)
        self.model.downloaded.pop(match, None)

    @rule(match=matches, score=scores, accepts=st.booleans())
    def update(self, match, score, accepts):
        history = History.of([Played(self.model.kick_off(match).date(), *match, score, score)])
        assert self.act(lambda: fill_results(self.snapshot(), history, accepts))
        happened["a download"] += 1
        if accepts or match in self.model.typed or match not in self.model.downloaded:
            self.model.downloaded[match] = score

    @precondition(lambda self: self.model.picks)
    @rule(data=st.data())
    def void_or_lift(self, data):
        place = person, match = data.draw(st.sampled_from(list(self.model.picks)))
        change = voids.lift_void if place in self.model.void else voids.void_pick
        assert self.act(lambda: change(self.snapshot(), person, f"score:{' v '.join(match)}"))
        self.model.void ^= {place}
        happened["a void"] += 1

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        self.snapshot().folder.undo()
        self.model = self.earlier.pop()
        happened["an undo"] += 1

    @invariant()
    def the_pool_opens_with_the_models_picks_and_points(self):
        self.wait(1 / 60)  # No two steps happen at the same moment.
        snapshot = self.snapshot()
        snapshot.validate()
        stored = {
            (name, key): pick
            for name, picks in snapshot.pool.written.picks.items()
            for key, pick in picks.items()
        }
        assert stored == {(name, self.keys[match]): pick for (name, match), pick in self.model.picks.items()}
        if stored:
            standings = Standings(snapshot.field)
            shown = dict(zip(standings.names, standings.points, strict=True))
            happened["points"] += any(shown.values())
            assert all(shown[name] == self.model.points(name) for name in snapshot.written)


def test_any_sequence_of_changes(cli, monkeypatch):
    monkeypatch.setenv("POOLCAST_NOW", MADE.isoformat())
    rows = [f"{moment:%Y-%m-%d,%H:%M},{home},{away}" for (home, away), moment in KICK_OFFS.items()]
    write("league-UTC.csv", "\n".join(["date,time,home,away", *rows]))
    rules = rulebook(
        "league-UTC.csv", "scores: {lines: {exact: 4, outcome: 2}}", top="deadline: match\ntimezone: UTC"
    )
    cli("new fresh --me Sam --rules", rules)
    how = settings(
        max_examples=5,
        stateful_step_count=20,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    changes = {f"a pick changed by {how}" for how in ("an import", "a save", "a move")}
    others = {"a late import", "a late save", "a correction", "a download", "a void", "an undo", "points"}
    # A run may leave out whole rules, so more follow until every kind of step has had an effect.
    for number in range(10):
        run_state_machine_as_test(seed(number)(Pool), settings=how)
        if number and set(+happened) == changes | others:
            break
    assert set(+happened) == changes | others
