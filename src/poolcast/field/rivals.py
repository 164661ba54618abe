"""Whole, legal entries of imagined people, under any rulebook."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from poolcast.arrays import Floats
from poolcast.contest.entry_bracket import BRACKET_KINDS, CHAMPION, PickedTie
from poolcast.contest.expected_points import ExpectedPoints
from poolcast.contest.picks import Crowd, Entry, FormField, Pick, Picks
from poolcast.contest.questions.holdings import Holdings
from poolcast.contest.questions.lines import outcome_of
from poolcast.contest.questions.probabilities import in_thousandths
from poolcast.field.habits import SCORES, Habits, fitted_habits, reputations
from poolcast.optimiser.editing import Editor
from poolcast.optimiser.single_picks import best_within_limits, ranked_items
from poolcast.ratings.models import DEFAULT_MODEL

_IS_DRAW = np.array([home == away for home, away in SCORES])
_IS_LOSS = np.array([home < away for home, away in SCORES])
# No real pool shows these habits, so they are assumed.
_NEXT_BEST = 0.65  # How popular an answer is beside the one ranked above it.
_CHANCES_NOISE = 0.12
_SWAPS = 180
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
        self._matches = [form_field for form_field in form if form_field.key.is_match]
        self._holdings = {
            own: best_within_limits(expectation, own, list(own.form_fields({})), {})
            for own in contest.questions
            if isinstance(own, Holdings)
        }
        self._others = {
            form_field: self._popular_items(form_field)
            for form_field in form
            if not (
                form_field.key.is_match
                or form_field.key.kind in BRACKET_KINDS
                or any(own.form_field(form_field.key) for own in self._holdings)
            )
        }
        winning = np.arange(-2, 2.01, 0.1)
        self._winning_edges = [
            np.exp(self.habits.score_logits(winning) - 1e9 * barred).cumsum(axis=1)
            for barred in (_IS_LOSS, _IS_LOSS | _IS_DRAW)
        ]

    def _popular_items(self, form_field: FormField) -> Sequence[Pick]:
        if form_field.key.kind == "joker":
            return [
                own
                for index in range(len(self.contest.tournament.fixtures))
                if (own := self._joker_option(form_field, index))
            ]
        return [item for _, item in ranked_items(self.expectation, form_field)] or form_field.options

    def _joker_option(self, form_field: FormField, index: int) -> Pick:
        in_round = form_field.key.label in ("", self.contest.tournament.round_names[index])
        key = self.contest.context.key_of_match("", index)
        return key if in_round and key and self.contest.form_field(key._replace(kind="score")) else None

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
        habits, bracket, teams = self.habits, self.contest.bracket, len(self.known)
        seen = (self.known + view) * np.exp(rng.normal(0, habits.boldness_spread, (size, 1)))
        entries = list(self._match_picks(seen, rng))
        preferences = habits.duel_slope * seen[:, None] + rng.gumbel(
            size=(size, len(self.editor.keys) + 1, teams)
        )
        if self.editor.has_bracket or any(map(self.contest.form_field, bracket.row_keys)):
            self._add_groups(entries, preferences)
        if self.editor.has_bracket:
            titles = habits.champion_slope * self.known + habits.herding * (np.arange(teams) == favourite)
            titles = titles - 1e9 * ~np.isin(np.arange(teams), self._entrants())
            champions = (titles + rng.gumbel(size=(size, teams))).argmax(axis=1).tolist()
            for picks, preference, champion in zip(entries, preferences[:, 1:], champions, strict=True):
                self.editor.insist(preference, CHAMPION, champion)
                self.editor.qualify(picks, champion, preference)
            thirds = (
                [own.thirds for own in bracket.own_tables(entries)] if bracket.from_scores else [[]] * size
            )
            for number, picks in enumerate(entries):
                score_for = partial(self._winning_score, seen[number].tolist(), rng)
                entries[number] = self.editor.with_rounds(
                    picks, preferences[number, 1:], thirds[number], score_for
                )
        for picks, own in zip(entries, seen, strict=True):
            for question in self._holdings:
                picks |= self._held(question, habits.duel_slope * own + rng.gumbel(size=teams), rng)
            for form_field, items in self._others.items():
                if items:
                    noise = rng.gumbel(size=len(items)) + np.arange(len(items)) * np.log(_NEXT_BEST) * (
                        not form_field.count
                    )
                    chosen = tuple(items[n] for n in np.argsort(-noise)[: form_field.count or 1])
                    picks[form_field.key] = chosen if form_field.count else chosen[0]
        return [Entry(f"Rival {number}", picks) for number, picks in enumerate(entries, 1)]

    def around(
        self, known: Sequence[Entry], size: int, view: Floats, favourite: int, rng: np.random.Generator
    ) -> list[Entry]:
        """An office of `size` that holds the known entries, with the match picks that they have yet to make."""
        awaited = [form_field.key for form_field in self._matches if form_field.is_open]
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
        bracket = self.contest.bracket
        real = bracket.start == "real" and self.contest.tournament.groups
        return (
            sorted(self.contest.actual.alive_for[bracket.rounds[0]]) if real else list(range(len(self.known)))
        )

    def _match_picks(self, seen: Floats, rng: np.random.Generator) -> Iterator[Picks]:
        keys = [form_field.key for form_field in self._matches]
        leads = seen[:, [key.first for key in keys]] - seen[:, [key.second for key in keys]]
        no_draw = np.array(
            [b.key.kind == "advance" or not ({1, (1, 1)} & set(b.options)) for b in self._matches], bool
        )
        logits = self.habits.score_logits(leads) - 1e9 * (no_draw[:, None] & _IS_DRAW)
        edges = np.exp(logits - logits.max(axis=-1, keepdims=True)).cumsum(axis=-1)
        drawn = (edges < rng.random((*leads.shape, 1)) * edges[..., -1:]).sum(axis=-1).tolist()
        others = [(number, key) for number, key in enumerate(keys) if key.kind != "score"]
        chances = []
        if any(key.kind == "chances" for key in keys):
            strengths = self._usual.at_opening.model_strengths
            noisy = leads + rng.normal(0, _CHANCES_NOISE, leads.shape)
            chances = strengths.law.outcomes(
                noisy, np.full_like(noisy, 2 * strengths.openness.mean())
            ).tolist()
        for person, scores in enumerate(drawn):
            picks: Picks = dict(zip(keys, map(SCORES.__getitem__, scores), strict=True))
            for number, key in others:
                if key.kind == "chances":
                    picks[key] = in_thousandths([round(chance, 2) for chance in chances[person][number]])
                else:
                    outcome = outcome_of(picks[key])
                    picks[key] = outcome if key.kind == "outcome" else key.second if outcome else key.first
            yield picks

    def _add_groups(self, entries: list[Picks], preferences: Floats) -> None:
        bracket = self.contest.bracket
        if bracket.from_scores:
            orders = [own.order for own in bracket.own_tables(entries)]
        else:
            by_group = [
                np.argsort(-preferences[:, 0, own], axis=1) + own.start
                for own in self.contest.tournament.groups.values()
            ]
            orders = np.hstack([np.empty((len(entries), 0), int), *by_group]).tolist()
        for picks, order in zip(entries, orders, strict=True):
            picks |= dict(zip(bracket.row_keys, order, strict=True))

    def _winning_score(self, seen: list[float], rng: np.random.Generator, tie: PickedTie) -> tuple[int, int]:
        lead = 2 * seen[tie.winner] - seen[tie.home] - seen[tie.away]
        no_draw = not self.contest.predicted[tie.stage].allows_draw(tie.stage)
        edges = self._winning_edges[no_draw][min(max(round(10 * lead) + 20, 0), 40)]
        return SCORES[int(edges.searchsorted(rng.random() * edges[-1], "right"))]

    def _held(self, question: Holdings, preference: Floats, rng: np.random.Generator) -> Picks:
        """From a legal selection, swap teams at random while it stays legal and is liked about as well."""
        held = [
            team
            for key, pick in self._holdings[question].items()
            for team in (pick if isinstance(pick, tuple) else (pick,))
        ]
        tier_of = {team: number for number, (_, teams) in enumerate(question.tiers) for team in teams}
        budget, prices, likes = question.terms.budget, question.prices, preference.tolist()
        spare = np.inf if budget is None else budget - sum(prices[team] for team in held)
        for row, other, slack in zip(
            rng.integers(len(held), size=_SWAPS).tolist(),
            rng.choice(question.teams, _SWAPS).tolist(),
            rng.exponential(size=_SWAPS).tolist(),
            strict=True,
        ):
            dearer = prices.get(other, 0) - prices.get(held[row], 0)
            fits = other not in held and tier_of.get(other) == tier_of.get(held[row]) and dearer <= spare
            if fits and likes[other] + slack > likes[held[row]]:
                held[row], spare = other, spare - dearer
        held.sort(key=likes.__getitem__, reverse=True)
        return (
            dict(zip(question.keys, held, strict=True))
            if question.terms.ranked
            else {question.keys[0]: tuple(held)}
        )
