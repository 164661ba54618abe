"""Series of dialogs. Importing a module here adds its flows, each marked with `@flow`, to the app."""

# ruff: noqa: F401
import poolcast.tui.flows.api_key
import poolcast.tui.flows.comparing
import poolcast.tui.flows.exporting
import poolcast.tui.flows.importing
import poolcast.tui.flows.people
import poolcast.tui.flows.report
import poolcast.tui.flows.results
import poolcast.tui.flows.rules
import poolcast.tui.flows.scorers
import poolcast.tui.flows.settings
import poolcast.tui.flows.settling
import poolcast.tui.flows.sweepstake
import poolcast.tui.flows.together
import poolcast.tui.flows.undo
import poolcast.tui.flows.update
