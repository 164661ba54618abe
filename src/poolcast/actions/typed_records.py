"""Results, rulings, deductions, draws and answers as the user types them."""

import re
from dataclasses import replace
from datetime import date, timedelta

from poolcast.actions.meetings import FAR, ON_TIME, Meetings
from poolcast.contest.contest import Contest
from poolcast.files.errors import InputError
from poolcast.files.text import fold, tidy
from poolcast.files.values import parse_date
from poolcast.formats import changes
from poolcast.formats.match_names import AmbiguousMatchError, NamedMatch
from poolcast.formats.structure import MOST_BROUGHT_FORWARD, STAGE_CODES, Fixture
from poolcast.now import today
from poolcast.store.match_news import Moved, Scored, disagree, parse_news
from poolcast.store.records import DEDUCTION, DRAW, RULING, SCORE, SPELLING, Record, RecordReader, listed
from poolcast.teams.names import is_nation
from poolcast.teams.versus import ANY_GAP

REPLACE = "replace"
_DAY = timedelta(days=1)
_DAY_AT_THE_END = re.compile(r"[ ,]+(?:(?P<word>today|yesterday)|on (?P<date>\d.*))$", re.IGNORECASE)
_PAST_90_MINUTES = re.compile(r"\d\s*[-:–—]\s*\d+\D+\d+\s*[-:–—]\s*\d|on pens|aet")
_NAMES_ITS_STAGE = re.compile(r":|\)$")
_IN_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_BETWEEN_PLAYERS = re.compile(r"[&/+]|\s(?:and|[-–—])\s", re.IGNORECASE)


class NotDueError(InputError):
    """A result for a match that is days ahead. The user may insist."""


def split_day(value: str) -> tuple[str, date | None]:
    """`2-1 yesterday` or `2-1 on 2027-03-01`, as the result and its day."""
    if not (found := _DAY_AT_THE_END.search(value)):
        return value, None
    named = {"today": today(), "yesterday": today() - _DAY}
    day = parse_date(found["date"]) if found["date"] else named[found["word"].lower()]
    return value[: found.start()], day


class RecordParser:
    """Reads what is typed as a record, against the tournament as a contest has it."""

    def __init__(self, contest: Contest, supposing: bool = False, only_if_due: bool = False) -> None:
        """With `only_if_due`, a result for a match that is days ahead raises NotDueError."""
        self._only_if_due = only_if_due
        self.contest = contest
        self._supposing = supposing
        self.tournament = contest.tournament
        self.reader = RecordReader(self.tournament, contest.aliases or {})
        self.actual = self.reader.names.actual
        known_days = filter(None, (self.tournament.opening_day, *self.tournament.match_days))
        self._latest = max(known_days, default=today())
        self._present = max([today(), *self.tournament.match_days])
        self._opening = self.tournament.opening_day or today() - MOST_BROUGHT_FORWARD

    def record(self, what: str, value: str, day: date | None = None) -> Record:
        what, value = tidy(what), tidy(value)
        if fold(what) in (RULING, DEDUCTION) and day and day > self._present:
            raise InputError(
                f"{day} is still to come, and a {fold(what)} counts as soon as it is recorded.",
                "Record it on that day, or leave the date out to make it count now.",
            )
        if fold(what) == RULING:
            return self._ruling(value, day)
        if fold(what) == DEDUCTION:
            team, points = self.reader.deduction(value)
            answer = f"{self.tournament.teams[team]} {-points:+}"
            return Record(day or self._decided_on(self._days_of_tables([team])), DEDUCTION, answer)
        if fold(what) == DRAW:
            tie = self.reader.drawn_tie(value)
            return Record(day or self._latest, DRAW, self.reader.names.full_name(tie.pairing, tie.turned))
        if question := self.question(what):
            return self._answer_record(question, value, day)
        match = self.match(what, value, day)
        if day and not _NAMES_ITS_STAGE.search(what):
            news = parse_news(value, self.fixture(match), None)
            # Any other news is dated by its announcement.
            if (isinstance(news, Scored) or news == "abandoned") and (doubt := self.doubt(match, value, day)):
                raise self.other_meeting_error(match, doubt)
        return self.match_record(match, value, day)

    def question(self, what: str) -> str | None:
        """The id of the question that is meant, with `spelling:` before it if that was typed."""
        prefix = SPELLING if what.lower().startswith(SPELLING) else ""
        for question in self.contest.answers:
            if fold(what[len(prefix) :]) in (fold(question.terms.id), fold(question.title)):
                return prefix + question.terms.id
        if prefix or not ANY_GAP.search(what):
            words = [*(question.terms.id for question in self.contest.answers), RULING, DEDUCTION, REPLACE]
            raise InputError(
                f"'{what}' is not a match or a question.",
                f"Write a match like Spain v Japan, or one of: {', '.join(words)}.",
            )
        return None

    def _answer_record(self, question: str, value: str, day: date | None) -> Record:
        answer = self._answer(question, value)
        if day or self.tournament.finished:
            return Record(day or self._latest, question, answer)
        not_before = None if question.startswith(SPELLING) else self._if_past(self._opening)
        return Record(self._present, question, answer, not_before=not_before)

    def _answer(self, name: str, value: str) -> str:
        question = next(one for one in self.contest.answers if one.terms.id == name.removeprefix(SPELLING))
        answers = listed(value) if question.kind in ("player", "team") else value.split(";")
        if question.kind == "player" and not name.startswith(SPELLING):
            answers = self._players(value)
        if not value or not answers:
            raise InputError("The answer is empty.")
        return "; ".join(map(question.codec.text, question.read_right(answers)))

    def _players(self, value: str) -> list[str]:
        """Without what stands in brackets, such as a team or a count of goals."""
        names = tidy(_IN_BRACKETS.sub(" ", value))
        players = listed(_BETWEEN_PLAYERS.sub(";", names))
        for name in (*listed(names), *players):
            if self.reader.roster.find(name) or is_nation(name):
                raise InputError(
                    f"'{name}' is a team, and the question asks for a player.",
                    "Give each player's full name alone, with ; between several.",
                )
        return players

    def _ruling(self, value: str, day: date | None) -> Record:
        teams = [self.reader.roster.team(name) for name in listed(value)]
        ruling = changes.ruling_of(self.tournament, teams, None)
        last_day = max(self._days_of_tables(list(ruling.order)), default=self._latest)
        return Record(day or last_day, RULING, ", ".join(teams))

    def _days_of_tables(self, teams: list[int]) -> list[date]:
        """Those of the matches in these teams' tables."""
        groups = {self.tournament.group_of.get(team) for team in teams}
        return [match.date for match in self.tournament.fixtures if match.group in groups and match.date]

    def _decided_on(self, table_days: list[date]) -> date:
        """Today, unless that would put the decision after what followed from the table."""
        knockouts = (self.tournament.fixtures[index].result for index in self.tournament.knockouts)
        return max(table_days) if table_days and any(knockouts) else self._present

    def match(self, what: str, value: str = "", day: date | None = None) -> NamedMatch:
        """The one match that is meant. Where teams meet twice, it asks unless the date or the score tells."""
        names = self.reader.names
        fitting = names.fitting(re.sub(r"(?i)^ko_score:", "", what), day=day)
        due = [match for match in fitting if self._is_due(match)]
        if not due:
            teams = [self.tournament.teams[team] for team in fitting[0].sides] if fitting else []
            cause = (
                f"{' and '.join(teams)} are not due to meet." if teams else f"{what} is not due to be played."
            )
            if self.actual.open_ties:
                raise InputError(
                    cause, f"{self.actual.tie_text(self.actual.open_ties[0])} Record the ruling first."
                )
            raise InputError(cause, "Check the teams, or give the earlier results first.")
        if _PAST_90_MINUTES.search(value):
            due = [match for match in due if self.fixture(match).needs_winner] or due
        if day and len(due) > 1:
            due = [match for match in due if self._is_on_time(match, day)] or due
        if day and len(due) > 1 and self.tournament.match_days and day >= self.tournament.match_days[-1]:
            due = [match for match in due if not self.fixture(match).is_over] or due
        if len(due) > 1:
            raise AmbiguousMatchError(what, {names.full_name(*match): match for match in due})
        return due[0]

    def _is_on_time(self, match: NamedMatch, day: date) -> bool:
        index = self.actual.fixture_of.get(match.pairing)
        if index is None or not self.fixture(match).date:
            return False
        meetings = Meetings(self.actual, match.sides)
        return meetings.days_off(index, day) < ON_TIME and meetings.better_than(index, day) is None

    def repeats(self, match: NamedMatch, value: str) -> bool:
        """Whether it is the result that the match has."""
        fixture = self.fixture(match)
        news = parse_news(value, fixture, None)
        if not fixture.result or not isinstance(news, Scored):
            return False
        as_listed = self.actual.pairing(self.actual.fixture_of[match.pairing]) == match.sides
        return not disagree(fixture.result, news.result if as_listed else news.result.reversed())

    def doubt(self, match: NamedMatch, value: str, day: date) -> str:
        """Why news of that day may be about another meeting of the teams; or nothing."""
        if (index := self.actual.fixture_of.get(match.pairing)) is None:
            return ""
        news = parse_news(value, self.fixture(match), None)
        is_awarded = isinstance(news, Scored) and news.awarded
        leeway = None if is_awarded else FAR if self.repeats(match, value) else ON_TIME
        return Meetings(self.actual, match.sides).doubt(index, day, leeway)

    def other_meeting_error(self, match: NamedMatch, doubt: str) -> InputError:
        mends = []
        if self.reader.names.order_matters(match.pairing):
            mends.append("put the home team first")
        if not all(map(self.actual.pairing, self.tournament.knockouts)):
            mends.append("give the earlier results first")
        return InputError(
            doubt,
            f"For another match, {' and '.join(mends) or 'name its stage, or leave it out'}. "
            f"For this one, to correct it or if it was moved, put '{self._stage_code(match)}:' before the teams.",
        )

    def _stage_code(self, match: NamedMatch) -> str:
        return STAGE_CODES.get(match.pairing.stage, "league" if len(self.tournament.groups) == 1 else "group")

    def _is_due(self, match: NamedMatch) -> bool:
        """A tie that awaits its draw is, since its result tells of the draw."""
        stage = self.tournament.by_stage[match.pairing.stage]
        return match.pairing in self.actual.fixture_of or any(
            self.tournament.fixtures[index].awaits_draw for index in stage
        )

    def fixture(self, match: NamedMatch) -> Fixture:
        """For a tie that is not drawn yet, the first of its round."""
        index = self.actual.fixture_of.get(match.pairing, self.tournament.by_stage[match.pairing.stage].start)
        return self.tournament.fixtures[index]

    def _title(self, match: NamedMatch) -> str:
        return " v ".join(self.tournament.teams[team] for team in match.sides)

    def match_record(self, match: NamedMatch, value: str, day: date | None) -> Record:
        fixture = self.fixture(match)
        news = parse_news(value, fixture, None, self.contest.clock.zone)
        not_before = None
        if isinstance(news, Scored):
            news = self._checked(match, news)
            self._refuse_day_before_opening(day)
            if news.awarded and fixture.result and fixture.status != "awarded" and not fixture.day:
                day = None  # Only its result tells when it was played, which is when its picks closed.
            if not day and not self._supposing:
                self._refuse_wrong_way_round(match)
                if self._only_if_due:
                    self.require_due(match)
                not_before = self._earliest_day(match)
            day = day or fixture.date or max(self._present, self._latest)
        elif news == "abandoned":
            day = day or fixture.date or self._present
        elif fixture.result and (isinstance(news, Moved) or news == "postponed"):
            raise InputError(f"This match has the result {fixture.result}.", "Delete that first.")
        question = self.reader.names.question(SCORE, match.pairing, match.turned)
        return Record(day or self._present, question, str(news), not_before=not_before)

    def _earliest_day(self, match: NamedMatch) -> date | None:
        """On which it can have been played, if its own date cannot be relied on."""
        fixture = self.fixture(match)
        if fixture.result:
            return fixture.result.not_before
        if fixture.date:
            is_played_early = fixture.date > today() + _DAY and self._opening <= today()
            return today() if is_played_early else None
        if fixture.earlier and fixture.status in ("postponed", "abandoned"):
            return self._if_past(fixture.earlier.until)
        first_of_its_stage = self.tournament.by_stage[fixture.stage].start
        led_to_it = [
            earlier.result.not_before or earlier.result.day
            for index, earlier in enumerate(self.tournament.fixtures[:first_of_its_stage])
            if earlier.result and not set(self.actual.pairing(index) or ()).isdisjoint(match.sides)
        ]
        return self._if_past(max(filter(None, led_to_it), default=self._opening))

    def _if_past(self, day: date) -> date | None:
        return day if day < today() else None

    def require_due(self, match: NamedMatch) -> None:
        fixture = self.fixture(match)
        due = fixture.date or self._opening
        if not fixture.result and due > self._present + _DAY:
            raise NotDueError(
                f"{self._title(match)} is not due before {due}, and a result closes its picks for everyone."
            )

    def _refuse_day_before_opening(self, day: date | None) -> None:
        """A slip in the year would move the opening day, and every deadline with it."""
        opening = self.tournament.opening_day
        if day and opening and day < opening - MOST_BROUGHT_FORWARD:
            raise InputError(f"{day} is long before the opening day, {opening}.", "Check the date.")

    def _refuse_wrong_way_round(self, match: NamedMatch) -> None:
        """A score for a match to come is likely meant for the one that these teams have had at the other ground."""
        fixture = self.fixture(match)
        if fixture.result or not fixture.day or fixture.day <= self._present + _DAY:
            return
        home, away = match.sides
        for index in self.actual.meetings(home, away):
            earlier = self.tournament.fixtures[index]
            is_turned = earlier.stage == fixture.stage and self.actual.pairing(index) == (away, home)
            if is_turned and earlier.date and earlier.date <= self._present:
                raise InputError(
                    f"{self._title(match)} is not due until {fixture.day}. "
                    f"Is it {self.actual.title(index)}, of {earlier.date}?",
                    "Put the home team first. If this match was played early, give its date, "
                    f"and put '{self._stage_code(match)}:' before the teams.",
                )

    def _checked(self, match: NamedMatch, news: Scored) -> Scored:
        """With the score after 90 minutes, if the rest tells it."""
        fixture = self.fixture(match)
        index = self.actual.fixture_of.get(match.pairing)
        carried = None if index is None else self.tournament.carried(index)
        if carried and index is not None and self.actual.pairing(index) != match.sides:
            carried = carried[::-1]
        if fixture.leg == 2 and not carried and not news.result.goals_90_known:
            raise InputError("The first leg has no result.", "Give that first.")
        result = news.result.levelled(carried)
        if index is not None:
            fixture.check(result, carried)
        if not result.goals_90_known and self.contest.rules.knockout_score == "90":
            example = replace(result, goals_90_known=True)
            raise InputError(
                "The score after 90 minutes is not given.",
                f"Put it first, like: {self._title(match)} {example}",
            )
        return replace(news, result=result)
