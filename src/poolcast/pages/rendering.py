"""Filling in a page's template. Whatever is put in stays text."""

from functools import cache
from typing import Any


@cache
def _templates() -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    loader = PackageLoader("poolcast.pages")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)


def rendered(template: str, **values: object) -> str:
    page: str = _templates().get_template(template).render(**values)
    return page
