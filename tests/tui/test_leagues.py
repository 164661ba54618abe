import re
from datetime import date

from driving import using


async def test_a_league_has_its_table_where_a_cup_has_its_bracket():
    async with using("premier-league-2024-25", (140, 40), sims=512, as_of=date(2025, 5, 1)) as user:
        assert "Bracket" not in user.text
        await user.go_to("Table")
        # Liverpool had won the title on 27 April, and Southampton could only end last or last but one.
        assert re.search(r"1 +Liverpool +34 +48 +82 +Top four +[\d.]+ +● ", user.text)
        await user.press("end", "enter")
        assert "Where Southampton may end" in user.text
        assert re.search(r"20 +(>?\d+%) +■+ +Relegated", user.text)


async def test_a_bracket_shows_both_legs():
    async with using("champions-league-2024-25", (160, 60), sims=64, as_of=date(2025, 6, 1)) as user:
        await user.go_to("Bracket")
        # The semi-final went 3-3 and 4-3.
        assert re.search(r"Inter +3\+4", user.text)
        assert re.search(r"Barcelona +3\+3", user.text)


async def test_a_season_that_is_lacking_is_offered_and_can_be_declined():
    async with using() as user:
        await user.press("enter")
        await user.answer("la-liga-2023-24")
        assert "la-liga-2023-24 are not on this computer" in user.text
        await user.press("escape")
        assert "which competition?" in user.text
