"""Using the app as a person does: press keys, wait for the numbers, read the screen."""

import asyncio
import os
import re
import time
from contextlib import asynccontextmanager
from unittest.mock import patch

from textual.content import Content

from poolcast.store.options import Options
from poolcast.tui.app import Poolcast

PATIENCE_SECONDS = 120


class User:
    def __init__(self, pilot, copied):
        self.copied = copied
        self.pilot, self.app = pilot, pilot.app
        # Toasts come and go by the clock and cover the screen, so they are noted instead.
        self.toasts = []
        self.app.notify = self._note_toast

    def _note_toast(self, message, markup=True, **_):
        self.toasts.append(Content.from_markup(message).plain if markup else message)

    async def wait(self, *lanes):
        """Until the work in these lanes, or all work, is done and drawn."""
        deadline, calm = time.monotonic() + PATIENCE_SECONDS, 0
        while calm < 3:
            assert time.monotonic() < deadline, self.text
            await self._outwait_jobs(lanes)
            await self.pilot.pause(0.01)
            calm = 0 if self.app.jobs.running(*lanes) or not self._is_put_up else calm + 1
        assert self.text

    async def _outwait_jobs(self, lanes):
        """A pause of the pilot's sends a message to every widget, which is too costly to repeat meanwhile."""
        if futures := [job.future for job in self.app.jobs.running(*lanes) if not job.future.done()]:
            await asyncio.wait(map(asyncio.wrap_future, futures), timeout=PATIENCE_SECONDS)

    @property
    def _is_put_up(self):
        """A screen or a tab that is still being put up has not started its work yet."""
        screen = self.app.screen
        waiting = screen.has_class("busy") or any(not widget.is_mounted for widget in screen.walk_children())
        return screen.is_mounted and not waiting

    async def press(self, *keys):
        for key in keys:
            self.toasts.clear()
            await self.pilot.press(key)
            await self.wait()

    async def go_to(self, tab):
        await self.press(re.search(rf"(\d) {tab}", self.text.splitlines()[1])[1])

    async def hurry(self, *keys):
        """Press keys all at once, as when they are pasted or the connection is slow."""
        for key in keys:
            self.app.simulate_key(key)
        await self.wait()

    async def answer(self, text):
        """Replace what a dialog's field holds, and confirm."""
        field = self.app.focused
        if hasattr(field, "load_text"):
            field.load_text(text)
            await self.press("ctrl+s")
        else:
            field.value = str(text)
            await self.press("enter")

    async def sees(self, wanted):
        """For what comes about by itself, such as a file being read again."""
        deadline = time.monotonic() + PATIENCE_SECONDS / 4
        while wanted not in self.text:
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.02)
        await self.wait()

    @property
    def text(self):
        return "\n".join(
            [*(strip.text for strip in self.app.screen._compositor.render_strips()), *self.toasts]
        )


@asynccontextmanager
async def using(name=None, size=(80, 24), sims=1024, **options):
    app = Poolcast(name and str(name), Options(sims=sims, **options))
    copied = []
    # The real clipboard belongs to whoever runs the tests.
    with (
        patch("pyperclip.copy", copied.append),
        patch("pyperclip.paste", lambda: copied[-1]),
        patch.dict(os.environ),
        # Nobody sees the frames between two looks at `text`, which draws the screen itself.
        patch("textual._compositor.Compositor.render_update", lambda *_, **__: None),
    ):
        os.environ.pop("SSH_CONNECTION", None)
        async with app.run_test(size=size) as pilot:
            user = User(pilot, copied)
            await user.wait()
            yield user
