"""The commands, by subject. Importing a module adds its commands, in the order of `--help`."""

from importlib import import_module

for subject in (
    "app",
    "advice",
    "together",
    "standings",
    "rules",
    "pages",
    "forecasts",
    "scorers",
    "models",
    "pools",
    "sweepstake",
    "importing",
    "results",
    "settle",
    "api_key",
    "people",
):
    import_module(f"{__name__}.{subject}")
