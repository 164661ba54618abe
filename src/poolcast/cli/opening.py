"""Opening what a command is about. Commands import this module when they run."""

from poolcast.cli.output import tell
from poolcast.store.options import Options
from poolcast.store.snapshot import Snapshot


def opened_pool(name: str, options: Options | None = None) -> Snapshot:
    snapshot = Snapshot.open(name, options or Options())
    snapshot.require_folder()
    return snapshot


def opened_before_the_end(name: str, options: Options) -> Snapshot:
    snapshot = Snapshot.open(name, options)
    wound = snapshot.wound_back()
    if wound is not snapshot:
        day = "the day of your latest leaderboard" if wound.leaderboard_day else "its opening day"
        tell([f"{wound.whole.name} is over, so this goes back to {day}, {wound.options.as_of}."])
    return wound


def opened_for_advice(name: str, options: Options, save: bool) -> Snapshot:
    """Where the picks could not be saved, that is said before the work of choosing them."""
    from poolcast.actions.door.own_entry import require_savable

    snapshot = opened_before_the_end(name, options)
    if save:
        require_savable(snapshot)
    return snapshot
