"""What the user says about an import."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from poolcast.actions.door.offers import OrganiserSays
from poolcast.exchange.importing.layout import Layout


@dataclass(frozen=True)
class ImportReplies:
    """All that the user has said about one import, by options or when asked."""

    layout: Layout = field(default_factory=Layout)
    spellings: Mapping[str, str] = field(default_factory=dict)
    """The team that each unknown name means."""
    says: OrganiserSays = field(default_factory=OrganiserSays)
    leave_out_bad_cells: bool = False
    declined: frozenset[str] = frozenset()
    """Questions that were put and got no answer that changes anything."""
    forget_layout: bool = False
    played: tuple[str, ...] = ()
    """The rounds and matches that a leaderboard holds, where the pool cannot tell."""
    nothing_else_played: bool = False
    lists_everyone: bool = False
    """Of a leaderboard that has far fewer rivals than were declared."""
