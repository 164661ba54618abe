name: Eredivisie
competition: Eredivisie
clubs: true
schedule: home_and_away
head_to_head_waits: true
timezone: Europe/Amsterdam
assumed:
  - After goal difference come goals, then head-to-head.
tie_breaks: [goal_difference, goals, head_to_head, deciding_match]
tie_breaks_assumed: true
places: {Top two: 1-2, Play-off: 16, Relegated: 17-18}
# Those of 2025-26, by which a fixture list is recognised.
known_clubs:
  Ajax, AZ Alkmaar, Excelsior, Feyenoord, Fortuna Sittard, Go Ahead Eagles, Groningen, Heerenveen, Heracles Almelo,
  NAC Breda, NEC Nijmegen, PEC Zwolle, PSV Eindhoven, Sparta Rotterdam, Telstar, Twente, Utrecht, Volendam
seasons:
  2019-20:
    assumed: [The season was ended on 24 April 2020. No title was given and nobody went down.]
    curtailed: 2020-04-24
    places: {Top two: 1-2}
  2023-24:
    assumed: [Vitesse's deduction is not confirmed.]
    deductions: [{team: Vitesse, points: 18, date: 2024-04-19}]
