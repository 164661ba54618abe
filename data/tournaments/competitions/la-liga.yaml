name: La Liga
competition: La Liga
clubs: true
schedule: home_and_away
head_to_head_waits: true
timezone: Europe/Madrid
assumed:
  - Head-to-head counts only once the level clubs have played all their meetings, and fair play follows goals.
tie_breaks: [head_to_head_points, head_to_head_goal_difference, goal_difference, goals, fair_play]
tie_breaks_assumed: true
places: {Top four: 1-4, Relegated: 18-20}
# Those of 2025-26, by which a fixture list is recognised.
known_clubs:
  Alavés, Athletic Club, Atlético Madrid, Barcelona, Celta Vigo, Elche, Espanyol, Getafe, Girona, Levante,
  Mallorca, Osasuna, Rayo Vallecano, Real Betis, Real Madrid, Real Oviedo, Real Sociedad, Sevilla, Valencia,
  Villarreal
