"""Asks who goes through, where the words after a draw name a team but leave its fate unclear."""

from collections.abc import Iterable, Iterator

from poolcast.exchange.importing.collecting import AS_TOLD, Collector
from poolcast.exchange.importing.found import Doubt, Option
from poolcast.exchange.importing.layout import ColumnName, Layout, LayoutChoices
from poolcast.exchange.importing.listed import ListedPick
from poolcast.exchange.importing.meaning.labels import LabelKind
from poolcast.exchange.importing.texts.passages import Setting, quoted
from poolcast.files.text import fold


def with_ties_settled(
    lines: Iterable[tuple[ListedPick, Setting]], collector: Collector
) -> Iterator[tuple[ListedPick, Setting]]:
    """Such a line holds the score again. It gets the team that the user has named, or else is left out."""
    for pick, setting in lines:
        if not setting.doubt or pick.label.kind != LabelKind.MATCH:
            yield pick, setting
            continue
        quote = quoted(pick, setting)
        # Named apart from the line, which may also be asked about for whose it is.
        name = quote._replace(heading=f"Through: {quote.heading}")
        if team := _answer(name, collector.choices):
            cell = pick.cell._replace(text=f"{pick.cell.text} {team}")
            yield pick._replace(cell=cell), setting._replace(beside="", doubt="")
        elif collector.choices.ignores(name):
            collector.findings.pass_over(quote.heading, AS_TOLD)
        else:
            options = (
                *(Option(team, Layout(questions={name.heading: team})) for team in pick.label.teams),
                Option("It does not say: pass it over", Layout(ignore=[name.heading])),
            )
            collector.findings.ask(Doubt(f"In {pick.cell}: '{quote.heading}'. {setting.doubt}", options))


def _answer(name: ColumnName, choices: LayoutChoices) -> str:
    """By the line's number, or by its words, under which it is remembered."""
    for typed, team in choices.given.questions.items():
        if fold(typed) == fold(name.letter):
            choices.mark_used(typed, name.heading)
            return team
    return choices.question_for(name.heading)
