"""The commands, by subject. Importing a module adds its commands, in the order of `--help`."""

from importlib import import_module

for subject in (
    "app",
    "advice",
    "standings",
    "rules",
    "pages",
    "forecasts",
    "scorers",
    "models",
    "pools",
    "importing",
    "results",
    "api_key",
    "people",
):
    import_module(f"{__name__}.{subject}")
