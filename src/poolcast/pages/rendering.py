"""Filling in a page's template. Whatever is put in stays text."""

import unicodedata
from functools import cache, lru_cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from poolcast.views.grid import points_figure


@lru_cache(maxsize=8192)
def _isolated(name: str) -> Markup:
    """A name that is written from right to left would turn the numbers and commas beside it round."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name):
        return Markup("<bdi>{}</bdi>").format(name)
    return escape(name)


@cache
def _templates() -> Environment:
    loader = PackageLoader("poolcast.pages")
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    templates.filters["name"] = _isolated
    templates.filters["points"] = points_figure
    return templates


def rendered(template: str, **values: object) -> str:
    return _templates().get_template(template).render(**values)
