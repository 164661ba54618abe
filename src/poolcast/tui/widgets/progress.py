"""How far the newest long work has come."""

from textual.widgets import Static

from poolcast.tui.jobs import AppWithJobs

_SEGMENTS = 5
_SECONDS_BETWEEN_LOOKS = 0.1


class ProgressLine(Static):
    app: AppWithJobs

    def __init__(self) -> None:
        super().__init__(markup=False, classes="progress")

    def on_mount(self) -> None:
        self.set_interval(_SECONDS_BETWEEN_LOOKS, self._look)

    def _look(self) -> None:
        text = ""
        if jobs := [job for job in self.app.jobs.running() if not job.dropped]:
            done = round(_SEGMENTS * jobs[-1].share)
            doing = jobs[-1].doing if self.screen.has_class("wide") else ""
            text = f"{doing} {'▰' * done}{'▱' * (_SEGMENTS - done)}"
        if text != self.content:
            self.update(text, layout=False)
