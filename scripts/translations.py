"""Write data/teams-translated.txt from Unicode's CLDR. Run it after adding a nation; it needs babel."""

from babel import Locale

from poolcast.teams.names import TRANSLATIONS_FILE, countries, name_key

LANGUAGES = "en es pt pt_PT de fr it nl sv da no fi is pl ca tr"
HEADING = (
    "# A FIFA code, and the nation's names in other languages. Written by scripts/translations.py.\n"
    "# The names are from the Unicode CLDR, © Unicode, Inc., under the Unicode License v3.\n"
)

territories = [Locale.parse(language).territories for language in LANGUAGES.split()]
lines = []
for country in countries().values():
    names = {names[country.region] for names in territories if country.region in names}
    if foreign := sorted(name for name in names if name != country.name and name_key(name)):
        lines.append(f"{country.fifa_code} {'; '.join(foreign)}\n")
TRANSLATIONS_FILE.write_text(HEADING + "".join(lines), encoding="utf-8")
