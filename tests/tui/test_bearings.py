"""What keeps a newcomer from getting lost."""

import re
from pathlib import Path

from driving import using

from poolcast.actions.demo import demo_pool
from poolcast.store.recent import remember_pool


async def test_the_demo_is_neither_given_away_nor_undone_and_fills_a_wide_screen():
    async with using(demo_pool(), size=(140, 40), sims=256) as user:
        await user.press("r")
        assert re.search(r"Portugal v Switzerland +Last 16 +6 Dec +6-1", user.text)
        assert "Argentina v France" not in user.text
        await user.press("escape", "u")
        assert "nothing to undo" in user.text
        await user.press("T")
        assert "several entries of yours" in user.text
        await user.press("5", "v", "down")
        mine = re.search(r"Croatia v Brazil +(\S+%) +(\S+%)", user.text).groups()
        assert re.search(r"● You +(\S+%) +(\S+%)", user.text).groups() == mine
        await user.hurry("v", "v", "v")
        assert "Points in each round" in user.text
        assert "after each result" not in user.text


async def test_a_new_pool_can_be_started_however_many_there_are(cli):
    for number in range(7):
        cli(f"new pool-{number}")
        remember_pool(Path(f"pool-{number}"))
    async with using() as user:
        assert all(seen in user.text for seen in ("pool-6", "Start a new pool", "Open a folder"))
        await user.press("end")
        assert "pool-0" in user.text
