"""The time zone of kick-offs whose file gives none."""

from zoneinfo import ZoneInfo

from poolcast.files.errors import InputError
from poolcast.formats.source import TournamentSource


def zone_of_bare_times(source: TournamentSource, pools_zone: ZoneInfo | None) -> str:
    """The pool's, or else the known league's, or else this computer's. The source notes what is assumed."""
    if pools_zone:
        zone, whose = pools_zone.key, "the rulebook's"
    elif source.gives("timezone"):
        zone, whose = source.spec.timezone, "the league's"
    else:
        zone, whose = _local_zone(), "this computer's"
        source.takes_local_zone = True
    source.set(assumed=[*source.spec.assumed, f"Kick-off times are in {whose} time zone, {zone}."])
    return zone


def _local_zone() -> str:
    from tzlocal import reload_localzone

    try:
        return ZoneInfo(reload_localzone().key).key
    except (LookupError, ValueError, OSError) as error:
        raise InputError(
            "The kick-off times have no time zone, and this computer does not name its own.",
            "Give one in the rulebook or a tournament file, like 'timezone: Europe/London'.",
        ) from error
