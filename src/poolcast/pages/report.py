"""What the organiser tells the pool: worked out once, for both the page and the chat message."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from poolcast.actions.past_days import PastDay, past_days
from poolcast.field.due import due_fields
from poolcast.field.luck import Luck, expected_and_earned
from poolcast.field.outlook import Outlook
from poolcast.field.pot import prize_text
from poolcast.field.side_standings import SideStanding
from poolcast.field.standings import Standings
from poolcast.forecast.progress import Progress, silently
from poolcast.store.snapshot import Snapshot
from poolcast.views.leaderboard import table_notes
from poolcast.views.prizes import hidden_round_notes
from poolcast.views.times import deadline_sentence


@dataclass(frozen=True)
class Report:
    """People are numbered as in the standings."""

    title: str
    standings: Standings
    outlook: Outlook | None
    """None before the first deadline, when chances would only tell on those who have entered early."""
    days: list[PastDay]
    luck: list[Luck]
    """Empty until the last match is over."""

    @classmethod
    def of(cls, snapshot: Snapshot, progress: Progress = silently) -> "Report":
        standings = Standings(snapshot.field)
        if not _has_begun(standings):
            return cls(snapshot.title, standings, None, [], [])
        outlook = standings.outlook(progress)
        days = []
        if match_days := standings.contest.tournament.match_days:
            # Past days are simulated more roughly. The charts must end on the table's own figures.
            next_morning = match_days[-1] + timedelta(days=1)
            days = list(past_days(snapshot, progress, before=next_morning))
            if not standings.matters:
                days.append(
                    PastDay(next_morning, standings.places, outlook.win_chance, outlook.expected_points)
                )
        is_over = standings.contest.tournament.finished
        luck = expected_and_earned(standings.field, progress) if is_over else []
        return cls(snapshot.title, standings, outlook, days, luck)

    @property
    def day(self) -> date:
        contest = self.standings.contest
        return contest.day or contest.clock.present.astimezone(contest.clock.zone).date()

    @property
    def heading(self) -> str:
        tournament = self.standings.contest.tournament
        played = sum(fixture.is_over for fixture in tournament.fixtures)
        if self.standings.is_final:
            state = "final table"
        elif self.standings.is_provisional:
            state = "provisional table"
        elif played:
            state = f"after {played} of {len(tournament.fixtures)} matches"
        else:
            state = "before the first match"
        return f"{tournament.name}, {state}"

    @property
    def notes(self) -> list[str]:
        return [*table_notes(self.standings), *hidden_round_notes(self.standings)]

    @cached_property
    def order(self) -> list[int]:
        """Of the table; before the first deadline, of the alphabet."""
        names = self.standings.names
        if not self.outlook:
            return sorted(range(len(names)), key=lambda person: names[person].casefold())
        return self.standings.order(self.outlook)

    @property
    def win_chances(self) -> list[float]:
        """Empty where there are none to show."""
        return self.outlook.win_chance.tolist() if self.outlook and self.standings.has_chances else []

    @cached_property
    def winners(self) -> list[str]:
        standings = self.standings
        leaders = [standings.names[person] for person in self.order if standings.ranks[person] == 1]
        return leaders if standings.is_final else []

    @property
    def _names_prizes(self) -> bool:
        return "prizes" in self.standings.contest.rules.model_fields_set

    @cached_property
    def prizes(self) -> list[tuple[str, str]]:
        """Who is paid what. Empty if the rulebook names no prizes."""
        rules = self.standings.contest.rules
        paid = self.standings.prizes() if self._names_prizes else []
        return [(name, prize_text(rules, amount, self.standings.field.pot)) for name, amount in paid]

    @property
    def at_stake(self) -> str:
        """The pot and the prizes, until they are won."""
        rules, pot = self.standings.contest.rules, self.standings.field.pot
        sentences = [f"The pot is {pot.text(pot.total)}."] if pot else []
        if self._names_prizes and not self.standings.is_final:
            prizes = ", ".join(prize_text(rules, amount, pot) for amount in rules.prizes)
            sentences.append(f"Prizes, from first place down: {prizes}.")
        return " ".join(sentences)

    @cached_property
    def rounds_won(self) -> list[SideStanding]:
        """The rounds, and the rulebook's other tables, that are over."""
        return [standing for standing in self.standings.side_tables() if standing.winners]

    @cached_property
    def next_deadline(self) -> str:
        due = due_fields(self.standings.contest, {})
        return (
            deadline_sentence([form_field.closes for form_field in due])
            if due and self.standings.has_chances
            else ""
        )

    @cached_property
    def luckiest_first(self) -> list[int]:
        sign = self.standings.contest.sign
        gaps = {
            person: sign * (luck.earned - luck.expected) for person, luck in enumerate(self.luck) if luck.days
        }
        return sorted(gaps, key=gaps.__getitem__, reverse=True)


def _has_begun(standings: Standings) -> bool:
    contest = standings.contest
    has_closed = (not contest.clock.is_open(form_field.closes) for form_field in contest.form({}))
    return contest.tournament.started or bool(standings.board.banked_on) or any(has_closed)
