"""Whole, legal entries of imagined people, under any rulebook."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.entry_bracket import PickedTie
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.facts import Fact
from poolcast.contest.keys import CHAMPION, BracketKey, ChancesKey, Key, MatchKey
from poolcast.contest.people import Guess
from poolcast.contest.picks import Crowd, Entry, FormField, Limit, Pick, Picks
from poolcast.contest.questions.per_match import MatchQuestion
from poolcast.field.habits import SCORES, Habits, fitted_habits, reputations
from poolcast.formats.structure import Pairing
from poolcast.optimiser.editing import Editor
from poolcast.optimiser.single_picks import best_within_limits, ranked_items
from poolcast.ratings.models import DEFAULT_MODEL

_IS_DRAW = np.array([home == away for home, away in SCORES])
_IS_LOSS = np.array([home < away for home, away in SCORES])
# No real pool shows these habits, so they are assumed.
_NEXT_BEST = 0.65  # How popular an answer is beside the one ranked above it.
_CHANCES_NOISE = 0.12
_CROWD = 200


class Rivals:
    """`local` is the team that every office herds on; without it, each office has a favourite of its own."""

    def __init__(
        self, expectation: ExpectedPoints, local: int | None = None, habits: Habits | None = None
    ) -> None:
        contest = self.contest = expectation.contest
        self.expectation, self.local, self.habits = expectation, local, habits or fitted_habits()
        # People pick as they do whichever model the user believes, and their habits were fitted to the default.
        self._usual = contest.forecast.by_model(DEFAULT_MODEL)
        self.editor, self.known = Editor(contest), reputations(self._usual)
        form = contest.form({})
        self._matches = {
            form_field.key: form_field for form_field in form if isinstance(form_field.key, MatchKey)
        }
        self._others = {
            question: fields
            for question in contest.questions
            if (
                fields := [
                    each
                    for each in question.form_fields({})
                    if not isinstance(each.key, MatchKey | BracketKey)
                ]
            )
        }
        self.popular: dict[Key, Sequence[Pick]] = {}
        self.legal: dict[Key, Picks] = {}
        winning = np.arange(-2, 2.01, 0.1)
        self._winning_edges = [
            np.exp(self.habits.score_logits(winning) - 1e9 * barred).cumsum(axis=1)
            for barred in (_IS_LOSS, _IS_LOSS | _IS_DRAW)
        ]

    def favourites(self, count: int, rng: np.random.Generator) -> list[int]:
        """The teams that so many offices herd on, spread as evenly as their chances allow."""
        if self.local is not None:
            return [self.local] * count
        edges = np.exp(self.habits.champion_slope * self.known).cumsum()
        return list(
            rng.permutation(
                np.searchsorted(edges, (np.arange(count) + rng.random()) / count * edges[-1])
            ).tolist()
        )

    def view(self, rng: np.random.Generator) -> Floats:
        return rng.normal(0, self.habits.office_spread, len(self.known))

    def office(self, size: int, view: Floats, favourite: int, rng: np.random.Generator) -> list[Entry]:
        if not size:
            return []
        habits, tables, teams = self.habits, self.contest.tables, len(self.known)
        editor = self.editor.bracket
        seen = (self.known + view) * np.exp(rng.normal(0, habits.boldness_spread, (size, 1)))
        entries = list(self._match_picks(seen, rng))
        preferences = habits.duel_slope * seen[:, None] + rng.gumbel(
            size=(size, len(self.contest.tournament.rounds) + 3, teams)
        )
        if editor or any(map(self.contest.form_field, tables.row_keys)):
            self._add_groups(entries, preferences)
        if editor:
            titles = habits.champion_slope * self.known + habits.herding * (np.arange(teams) == favourite)
            titles = titles - 1e9 * ~np.isin(np.arange(teams), self._entrants())
            champions = (titles + rng.gumbel(size=(size, teams))).argmax(axis=1).tolist()
            for picks, preference, champion in zip(entries, preferences[:, 1:], champions, strict=True):
                editor.insist(preference, CHAMPION, champion)
                editor.qualify(picks, champion, preference)
            thirds = [own.thirds for own in tables.own_tables(entries)] if tables.from_scores else [[]] * size
            for number, picks in enumerate(entries):
                score_for = partial(self._winning_score, seen[number].tolist(), rng)
                entries[number] = editor.with_rounds(
                    picks, preferences[number, 1:], thirds[number], score_for
                )
        people = _People(self, seen, rng)
        for question, form_fields in self._others.items():
            for picks, more in zip(entries, question.typical(form_fields, people, entries), strict=True):
                picks |= more
        return [Entry(f"Rival {number}", picks) for number, picks in enumerate(entries, 1)]

    def around(
        self, known: Sequence[Entry], size: int, view: Floats, favourite: int, rng: np.random.Generator
    ) -> list[Entry]:
        """An office of `size` that holds the known entries, with the match picks that they have yet to make."""
        awaited = [form_field.key for form_field in self._matches.values() if form_field.is_open]
        lacking = [
            entry
            for entry in known
            if self.contest.reads_crowd and not all(key in entry.picks for key in awaited)
        ]
        imagined = self.office(size - len(known) + len(lacking), view, favourite, rng)
        filled = {
            entry: Entry(entry.name, {key: stand_in.picks[key] for key in awaited} | entry.picks)
            for entry, stand_in in zip(lacking, imagined, strict=False)
        }
        return [*(filled.get(entry, entry) for entry in known), *imagined[len(lacking) :]]

    def crowd(self, known: Sequence[Entry], size: int, rng: np.random.Generator) -> Crowd:
        """What an entry's picks can expect to be compared with."""
        offices = self.favourites(max(_CROWD // size, 1), rng)
        views = (self.view(rng) for _ in offices)
        return Crowd(
            [
                entry
                for view, own in zip(views, offices, strict=True)
                for entry in self.around(known, size, view, own, rng)
            ],
            size,
        )

    def _entrants(self) -> list[int]:
        bracket = self.contest.context.require_bracket()
        real = bracket.start == "real" and self.contest.tournament.groups
        return (
            sorted(self.contest.actual.alive_for[bracket.rounds[0]]) if real else list(range(len(self.known)))
        )

    def _match_picks(self, seen: Floats, rng: np.random.Generator) -> Iterator[Picks]:
        asking: dict[Pairing, list[tuple[MatchKey, MatchQuestion]]] = {}
        for question in self.contest.match_questions:
            for form_field in question.form_fields({}):
                assert isinstance(form_field.key, MatchKey)
                asking.setdefault(form_field.key.match, []).append((form_field.key, question))
        leads = seen[:, [match.first for match in asking]] - seen[:, [match.second for match in asking]]
        no_draw = np.array(
            [
                not any(each.allows_draw(each.fixture_for(match)) for _, each in asked)
                for match, asked in asking.items()
            ],
            np.bool_,
        )
        logits = self.habits.score_logits(leads) - 1e9 * (no_draw[:, None] & _IS_DRAW)
        edges = np.exp(logits - logits.max(axis=-1, keepdims=True)).cumsum(axis=-1)
        drawn = (edges < rng.random((*leads.shape, 1)) * edges[..., -1:]).sum(axis=-1).tolist()
        chances = np.stack([leads > 0, 0 * leads, leads <= 0], axis=-1).tolist()
        if any(isinstance(key, ChancesKey) for key in self._matches):
            strengths = self._usual.at_opening.model_strengths
            noisy = leads + rng.normal(0, _CHANCES_NOISE, leads.shape)
            chances = strengths.law.outcomes(
                noisy, np.full_like(noisy, 2 * strengths.openness.mean())
            ).tolist()
        for scores, believed in zip(drawn, chances, strict=True):
            yield {
                key: question.pick_from(key, Guess(SCORES[score], three))
                for asked, score, three in zip(asking.values(), scores, believed, strict=True)
                for key, question in asked
            }

    def _add_groups(self, entries: list[Picks], preferences: Floats) -> None:
        tables = self.contest.tables
        if tables.from_scores:
            orders = [own.order for own in tables.own_tables(entries)]
        else:
            by_group = [
                np.argsort(-preferences[:, 0, own], axis=1) + own.start
                for own in self.contest.tournament.groups.values()
            ]
            orders = np.hstack([np.empty((len(entries), 0), int), *by_group]).tolist()
        for picks, order in zip(entries, orders, strict=True):
            picks |= dict(zip(tables.row_keys, order, strict=True))

    def _winning_score(self, seen: list[float], rng: np.random.Generator, tie: PickedTie) -> tuple[int, int]:
        lead = 2 * seen[tie.winner] - seen[tie.home] - seen[tie.away]
        no_draw = not self.contest.predicted[tie.stage].allows_draw(tie.match)
        edges = self._winning_edges[no_draw][min(max(round(10 * lead) + 20, 0), 40)]
        return SCORES[int(edges.searchsorted(rng.random() * edges[-1], "right"))]


class _People:
    def __init__(self, rivals: Rivals, seen: Floats, rng: np.random.Generator) -> None:
        self.rivals, self.seen, self.rng = rivals, seen, rng

    def distribution(self, fact: Fact) -> Floats:
        return self.rivals.expectation.distribution(fact)

    def liking(self) -> Floats:
        return self.rivals.habits.duel_slope * self.seen + self.rng.gumbel(size=self.seen.shape)

    def popular(self, form_field: FormField) -> list[Pick]:
        if form_field.key not in self.rivals.popular:
            ranked = ranked_items(self.rivals.expectation, form_field)
            self.rivals.popular[form_field.key] = [item for _, item in ranked] or form_field.options
        if not (items := self.rivals.popular[form_field.key]):
            return [None] * len(self.seen)
        noise = self.rng.gumbel(size=(len(self.seen), len(items))) + np.arange(len(items)) * np.log(
            _NEXT_BEST
        )
        chosen = [
            tuple(items[n] for n in row[: form_field.count or 1]) for row in np.argsort(-noise).tolist()
        ]
        return [each if form_field.count else each[0] for each in chosen]

    def best(self, form_fields: Sequence[FormField], limits: Sequence[Limit]) -> Picks:
        if (key := form_fields[0].key) not in self.rivals.legal:
            self.rivals.legal[key] = best_within_limits(self.rivals.expectation, form_fields, limits, {})
        return self.rivals.legal[key]
