"""What comes with Poolcast."""

from poolcast.files.documents import read_document
from poolcast.files.storage import BUNDLED_CONTESTS, BUNDLED_DATA
from poolcast.files.text import read_text
from poolcast.views.grid import Column, Grid

NO_DRAW = "needs its draw"


def contests() -> dict[str, tuple[str, str]]:
    """Each bundled rulebook's title and tournament."""
    documents = {path.stem: read_document(path).content for path in sorted(BUNDLED_CONTESTS.glob("*.yaml"))}
    return {name: (content["name"], content["tournament"]) for name, content in documents.items()}


def contest_summary(name: str) -> str:
    """The first line of its opening comment."""
    return read_text(BUNDLED_CONTESTS / f"{name}.yaml").partition("\n")[0].removeprefix("# ")


def tournaments() -> dict[str, tuple[str, str]]:
    """Each bundled tournament's title and state, those still to come first."""
    listed = {}
    for path in sorted((BUNDLED_DATA / "tournaments").glob("*.yaml")):
        content = read_document(path).content
        played = any("score" in match for match in content.get("matches", ()))
        listed[path.stem] = (
            content["name"],
            "played" if played else "to come" if any(content["groups"].values()) else NO_DRAW,
        )
    return dict(sorted(listed.items(), key=lambda own: (own[1][1] == "played", own[1][1] != "to come")))


def catalogue_grid() -> Grid:
    from poolcast.ratings.models import MODELS

    rows = [("contest", name, f"{title} ({tournament})") for name, (title, tournament) in contests().items()]
    rows += [("tournament", name, f"{title} ({state})") for name, (title, state) in tournaments().items()]
    rows += [("model", name, model.summary) for name, model in MODELS.items()]
    return Grid(
        "Bundled with Poolcast",
        [Column("kind", "Kind"), Column("name", "Name"), Column("about", "About")],
        rows,
    )
