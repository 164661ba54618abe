"""What a change of the rules would do to the table."""

from poolcast.actions.rules import RescoresError, TableRow
from poolcast.files.wording import counted
from poolcast.views.grid import Column, Grid, points_figure


def rescoring_grid(change: RescoresError) -> Grid:
    absent = TableRow(len(change.before), 0, 0)
    after = {name: change.after.get(name, absent) for name in change.before}
    new_order = sorted(after, key=lambda name: after[name].rank)
    people = [(name, change.before[name], after[name]) for name in new_order]
    notes = []
    if rescored := sum(old.points != new.points for _, old, new in people):
        notes.append(f"This rescores what has been played: {rescored} of {len(people)} totals change.")
    elif any(old.rank != new.rank for _, old, new in people):
        notes.append("This changes the order of the table.")
    if dropped := sum(max(old.picks - new.picks, 0) for _, old, new in people):
        notes.append(f"Stored picks that would no longer count: {dropped}.")
    if added := sum(max(new.picks - old.picks, 0) for _, old, new in people):
        notes.append(f"Stored picks that would count again: {added}.")
    if change.banked:
        totals = counted(len(change.banked), "total")
        notes.append(
            f"{totals} from a leaderboard cannot be rescored. Import a new one if the site has changed too."
        )
    titles = "Name", "Points now", "Points after", "Place now", "Place after"
    columns = [Column(title.lower().replace(" ", "_"), title) for title in titles]
    rows = [
        (name, points_figure(old.points), points_figure(new.points), old.rank, new.rank)
        for name, old, new in people
    ]
    return Grid("The table under the new rules", columns, rows, notes)
