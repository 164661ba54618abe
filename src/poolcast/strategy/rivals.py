"""Whole, legal entries of imagined people, under any rulebook."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from poolcast.contest.appraiser import Appraiser
from poolcast.contest.bracket import BRACKET_KINDS, CHAMPION, Tie
from poolcast.contest.picks import Blank, Crowd, Entry, Pick, Picks
from poolcast.contest.questions.holdings import Holdings
from poolcast.contest.questions.lines import outcome_of
from poolcast.contest.questions.probabilities import in_thousandths
from poolcast.forecast.market import Floats
from poolcast.models import DEFAULT_MODEL
from poolcast.strategy.editing import Editor
from poolcast.strategy.habits import SCORES, Habits, fitted_habits, reputations
from poolcast.strategy.single_picks import best_within_limits, ranked_items

_IS_DRAW = np.array([home == away for home, away in SCORES])
_IS_LOSS = np.array([home < away for home, away in SCORES])
# No real pool shows these habits, so they are assumed.
_NEXT_BEST = 0.65  # How popular an answer is beside the one ranked above it.
_CHANCES_NOISE = 0.12
_SWAPS = 180
_CROWD = 200


class Rivals:
    """`local` is the team that every office herds on; without it, each office has a favourite of its own."""

    def __init__(self, appraiser: Appraiser, local: int | None = None, habits: Habits | None = None) -> None:
        contest = self.contest = appraiser.contest
        self.appraiser, self.local, self.habits = appraiser, local, habits or fitted_habits()
        # People pick as they do whichever model the user believes, and their habits were fitted to the default.
        self._usual = contest.forecast.by_model(DEFAULT_MODEL)
        self.editor, self.known = Editor(contest), reputations(self._usual)
        form = contest.form({})
        self._matches = [blank for blank in form if blank.key.is_match]
        self._holdings = {
            own: best_within_limits(appraiser, own, list(own.blanks({})), {})
            for own in contest.questions
            if isinstance(own, Holdings)
        }
        self._others = {
            blank: self._popular_items(blank)
            for blank in form
            if not (
                blank.key.is_match
                or blank.key.kind in BRACKET_KINDS
                or any(own.blank(blank.key) for own in self._holdings)
            )
        }
        winning = np.arange(-2, 2.01, 0.1)
        self._winning_edges = [
            np.exp(self.habits.score_logits(winning) - 1e9 * barred).cumsum(axis=1)
            for barred in (_IS_LOSS, _IS_LOSS | _IS_DRAW)
        ]

    def _popular_items(self, blank: Blank) -> Sequence[Pick]:
        if blank.key.kind == "joker":
            return [
                own
                for index in range(len(self.contest.tournament.matches))
                if (own := self._joker_option(blank, index))
            ]
        return [item for _, item in ranked_items(self.appraiser, blank)] or blank.options

    def _joker_option(self, blank: Blank, index: int) -> Pick:
        in_round = blank.key.label in ("", self.contest.tournament.round_names[index])
        key = self.contest.context.key_of_match("", index)
        return key if in_round and key and self.contest.blank(key._replace(kind="score")) else None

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
        likings = habits.duel_slope * seen[:, None] + rng.gumbel(
            size=(size, len(self.editor.keys) + 1, teams)
        )
        if self.editor.has_bracket or any(map(self.contest.blank, bracket.row_keys)):
            self._add_groups(entries, likings)
        if self.editor.has_bracket:
            titles = habits.champion_slope * self.known + habits.herding * (np.arange(teams) == favourite)
            titles = titles - 1e9 * ~np.isin(np.arange(teams), self._entrants())
            champions = (titles + rng.gumbel(size=(size, teams))).argmax(axis=1).tolist()
            for picks, liking, champion in zip(entries, likings[:, 1:], champions, strict=True):
                self.editor.insist(liking, CHAMPION, champion)
                self.editor.qualify(picks, champion, liking)
            thirds = (
                [own.thirds for own in bracket.own_tables(entries)] if bracket.from_scores else [[]] * size
            )
            for number, picks in enumerate(entries):
                score_for = partial(self._winning_score, seen[number].tolist(), rng)
                entries[number] = self.editor.with_rounds(
                    picks, likings[number, 1:], thirds[number], score_for
                )
        for picks, own in zip(entries, seen, strict=True):
            for question in self._holdings:
                picks |= self._held(question, habits.duel_slope * own + rng.gumbel(size=teams), rng)
            for blank, items in self._others.items():
                if items:
                    noise = rng.gumbel(size=len(items)) + np.arange(len(items)) * np.log(_NEXT_BEST) * (
                        not blank.count
                    )
                    chosen = tuple(items[n] for n in np.argsort(-noise)[: blank.count or 1])
                    picks[blank.key] = chosen if blank.count else chosen[0]
        return [Entry(f"Rival {number}", picks) for number, picks in enumerate(entries, 1)]

    def around(
        self, known: Sequence[Entry], size: int, view: Floats, favourite: int, rng: np.random.Generator
    ) -> list[Entry]:
        """An office of `size` that holds the known entries, with the match picks that they have yet to make."""
        awaited = [blank.key for blank in self._matches if blank.is_open]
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
        keys = [blank.key for blank in self._matches]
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

    def _add_groups(self, entries: list[Picks], likings: Floats) -> None:
        bracket = self.contest.bracket
        if bracket.from_scores:
            orders = [own.order for own in bracket.own_tables(entries)]
        else:
            by_group = [
                np.argsort(-likings[:, 0, own], axis=1) + own.start
                for own in self.contest.tournament.groups.values()
            ]
            orders = np.hstack([np.empty((len(entries), 0), int), *by_group]).tolist()
        for picks, order in zip(entries, orders, strict=True):
            picks |= dict(zip(bracket.row_keys, order, strict=True))

    def _winning_score(self, seen: list[float], rng: np.random.Generator, tie: Tie) -> tuple[int, int]:
        lead = 2 * seen[tie.winner] - seen[tie.home] - seen[tie.away]
        no_draw = not self.contest.predicted[tie.stage].allows_draw(tie.stage)
        edges = self._winning_edges[no_draw][min(max(round(10 * lead) + 20, 0), 40)]
        return SCORES[int(edges.searchsorted(rng.random() * edges[-1], "right"))]

    def _held(self, question: Holdings, liking: Floats, rng: np.random.Generator) -> Picks:
        """From a legal selection, swap teams at random while it stays legal and is liked about as well."""
        held = [
            team
            for key, pick in self._holdings[question].items()
            for team in (pick if isinstance(pick, tuple) else (pick,))
        ]
        tier_of = {team: number for number, (_, teams) in enumerate(question.tiers) for team in teams}
        budget, prices, likes = question.terms.budget, question.prices, liking.tolist()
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
