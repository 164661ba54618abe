"""Today: what is due, what happened, and where the user stands."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical

from poolcast.actions.draft import Draft
from poolcast.field.luck import luck_of
from poolcast.forecast.chances import sharpening_chances
from poolcast.forecast.forecast import Forecast
from poolcast.store.snapshot import Snapshot
from poolcast.strategy.picker import Advice
from poolcast.tui.jobs import Job, Work
from poolcast.tui.open_pool import OpenPool
from poolcast.tui.panes.drafting import NOT_THE_BEST, DraftPane
from poolcast.tui.panes.pages import final_page, how_to_settle, leaders_page
from poolcast.tui.panes.terms import LUCK_EXPLAINED, OUTCOMES_EXPLAINED, POINTS_EXPLAINED
from poolcast.tui.widgets.panel import Page, Panel
from poolcast.tui.widgets.stack import Stack
from poolcast.tui.widgets.standing import Standing
from poolcast.tui.widgets.table import MINE
from poolcast.views import today_panels as panels
from poolcast.views.chances import favourites_grid
from poolcast.views.entry_form import ValuedLine
from poolcast.views.grid import Column, Grid, chance_text
from poolcast.views.leaderboard import place_text, table_notes
from poolcast.views.lines import JOKER, fixture_of
from poolcast.views.luck import luck_plots, luck_sentence
from poolcast.views.reasons import advice_reasons, position_sentence
from poolcast.views.today import Today

_PLAY_A_DAY = "Press . to play this day's matches. Press , to go back."
_PASTE = "No points are known yet. Press I to paste your pool's leaderboard."
_MOVE = Column("movement", kind="movement")


def _today_of(draft: Draft) -> Today:
    return Today(draft.picker, draft.advice or Advice(draft.summary, "", []))


def _due_rows(today: Today) -> list[ValuedLine]:
    return [(due.line, due.value) for due in today.due]


def _joins_late(draft: Draft) -> bool:
    field = draft.picker.field
    knows_nobody = len(field.known) == 1 and not field.known[0].banked and not field.my_picks
    return knows_nobody and field.contest.tournament.started


class TodayPane(DraftPane):
    TITLE = "Today"
    WIDTH_FOR_DETAILS = 0  # They stand under the table, if the round is short enough.
    TERMS = {
        "What is due": "The round that closes next, in your time zone. Picks that you have not stored are "
        "Poolcast's advice. Copying or changing them stores this round, and no other.",
        "1 X 2": OUTCOMES_EXPLAINED,
        "Points": POINTS_EXPLAINED,
        f"{JOKER} and {NOT_THE_BEST}": "Your joker; and a pick that is not the best by itself.",
        "To win": "How often you finish first, with these picks and the advised ones later. If other picks "
        "would win more often, a line under the table says so.",
        "Expected, earned": f"{LUCK_EXPLAINED} The gap is luck.",
        "Who will be champion": "Each team's chance of winning the competition. Forecast has more.",
        "Rivals' points": "Press I to paste your site's leaderboard.",
    }
    BINDINGS = [Binding("c", "copy", "Copy", tooltip="Copy the picks that are due, and store them")]

    def __init__(self) -> None:
        super().__init__()
        self._news = Vertical(classes="news")
        self._news.display = False
        self._standing = Standing()
        self._leaders = Panel("leaders")
        self._last_round = Panel("last-round")
        self._favourites = Panel("favourites")
        self._luck = Panel("luck")
        for panel in (self.side, self._leaders, self._last_round, self._favourites, self._luck):
            panel.display = False
        self._today: Today | None = None
        self._to_win: Draft | None = None
        """What the search made of the draft on show."""

    def compose(self) -> ComposeResult:
        yield self._filter
        with Container(classes="panels"):
            yield Stack(self.main, self.side, self.scores, self._luck, classes="picks")
            with self._news:
                yield self._standing
                yield Stack(self._leaders, self._last_round, self._favourites)

    def outdate(self) -> None:
        super().outdate()
        self._today = self._to_win = None

    def open_draft(self, snapshot: Snapshot, job: Job) -> None:
        job.show(self.show_draft, Draft.with_gaps_advised(snapshot, job.progress))

    def to_store(self, draft: Draft) -> Draft:
        """Advice for later rounds would be stale by the time that they come."""
        picks = draft.picker.my_picks | _today_of(draft).due_picks
        return replace(draft, summary=replace(draft.summary, entry=draft.picker.entry(picks)))

    def show_draft(self, draft: Draft) -> None:
        self._to_win = None
        is_demo = bool(self.snapshot and self.snapshot.settings.demo and self.snapshot.day)
        self.app.jobs.start(self, self.figures_lane, partial(self._work_out, draft, is_demo))

    def _work_out(self, draft: Draft, is_demo: bool, job: Job) -> None:
        """The quickest figures first."""
        today = _today_of(draft)
        notes = [
            *table_notes(today.standings),
            *how_to_settle(today.standings, self.snapshot),
            *([_PLAY_A_DAY] if is_demo else []),
        ]
        if _joins_late(draft):
            notes.append(_PASTE)
        grid = replace(panels.due_grid(today) if today.due else panels.next_up_grid(today, None), notes=notes)
        last_round = panels.last_round_grid(today)
        job.show(self._present, draft, today, grid, last_round)
        job.show(self._leaders.show_if_any, leaders_page(today.standings) if grid.rows else Page())
        job.show(
            self._standing.say,
            place=f"{place_text(today.standings)}  {_MOVE.show(today.movement)}".strip(),
            gap=position_sentence(draft.picker),
            last_round=panels.last_round_text(last_round) if last_round else None,
        )
        if draft.picker.field.unaccounted:
            return
        if not (draft.picker.contest.tournament.finished or today.standings.matters):
            draft.picker.pools(job.progress)
            job.show(self._standing.say, chance=chance_text(today.win_chance))
        self.find_reasons(draft, _due_rows(today), job)
        luck = luck_of(draft.picker.field, draft.picker.entry(draft.picker.my_picks))
        job.show(self._standing.say, luck=luck_sentence(luck))
        job.show(self._luck.show_if_any, Page(plots=luck_plots(luck)))
        self._find_favourites(draft.picker.contest.forecast, job)
        if today.due:
            self._look_for_a_gamble(draft, today, grid, job)
        elif grid.rows:
            cheering = panels.next_up_grid(today, today.standings.outlook(job.progress))
            job.show(self.main.show, Page(replace(cheering, notes=notes)))

    def _present(self, draft: Draft, today: Today, grid: Grid, last_round: Grid | None) -> None:
        self._today = today
        self._news.display = True
        self._standing.clear()
        if not today.due:
            self.side.display = self.scores.display = False
        self._last_round.show_if_any(Page(last_round))
        self.main.show(Page(grid) if grid.rows else final_page(today.standings, self.snapshot))
        self.take(draft, _due_rows(today))
        self.show_details()

    def _find_favourites(self, forecast: Forecast, job: Job) -> None:
        if not forecast.tournament.has_champion or forecast.tournament.finished:
            job.show(self._favourites.show_if_any, Page())
        elif self.screen.has_class("wide"):
            for chances in sharpening_chances(forecast, job.progress):
                job.show(self._favourites.show_if_any, Page(favourites_grid(chances)))

    def _look_for_a_gamble(self, draft: Draft, today: Today, grid: Grid, job: Job) -> None:
        """The picks on show never change unasked, so this only says what playing to win would do."""
        picker, to_win = draft.picker, draft
        if not (draft.advice and draft.advice.for_points):
            if not picker.field.has_real_rivals or not picker.contest.tournament.started:
                return
            to_win = draft.optimised("win", job.progress)
            job.show(self._keep_search, to_win)
        told = advice_reasons(picker, to_win.advice) if to_win.advice else []
        if told and to_win is draft:
            job.show(self.main.say_notes, [told[0], *grid.notes])
        elif told and _today_of(to_win).due_picks != today.due_picks and self._could_store(to_win):
            job.show(self.main.say_notes, [f"{told[0]} Press o to play to win.", *grid.notes])

    def _could_store(self, draft: Draft) -> bool:
        snapshot = self.snapshot
        return not (snapshot and snapshot.is_rehearsal and draft.changes_a_pick_in(snapshot))

    def _keep_search(self, to_win: Draft) -> None:
        self._to_win = to_win

    def optimised(self, pool: OpenPool, draft: Draft, objective: str, job: Job) -> None:
        best = (objective == "win" and self._to_win) or draft.optimised(objective, job.progress)
        job.show(self.adopt, pool, best)
        if _today_of(best).due_picks == _today_of(draft).due_picks:
            job.show(pool.notify, "Nothing does better than these picks.")

    def details(self, row: int) -> Work | None:
        if not (today := self._today):
            return None
        contest = today.picker.contest
        if not today.due:
            next_up = today.picker.field.coming
            return partial(self.find_scores, contest, next_up[row]) if next_up else None

        def work(job: Job) -> None:
            self.find_scores(contest, fixture_of(contest, today.due[row].line), job)
            grid = None if today.picker.field.unaccounted else panels.alternatives_grid(today, today.due[row])
            job.show(self.side.show_if_any, Page(grid, marks={0: MINE}))

        return work

    def action_copy(self) -> None:
        def copy(pool: OpenPool, draft: Draft) -> None:
            pool.copy(_today_of(draft).text_to_copy(), "this round's picks")
            pool.adopt(self.to_store(draft), shown_by=self)
            pool.hand_in()
            pool.entry_would_be_lost = False

        self.edit(copy)
