name: Bundesliga
competition: Bundesliga
clubs: true
schedule: home_and_away
head_to_head_waits: true
timezone: Europe/Berlin
tie_breaks: [goal_difference, goals, head_to_head_goal_difference, head_to_head_away_goals, away_goals, deciding_match]
places: {Top four: 1-4, Play-off: 16, Relegated: 17-18}
# Those of 2025-26, by which a fixture list is recognised.
known_clubs:
  Augsburg, Bayer Leverkusen, Bayern Munich, Borussia Dortmund, Borussia Mönchengladbach, Eintracht Frankfurt,
  Freiburg, Hamburger SV, Heidenheim, Hoffenheim, Köln, Mainz, RB Leipzig, St. Pauli, Stuttgart, Union Berlin,
  Werder Bremen, Wolfsburg
