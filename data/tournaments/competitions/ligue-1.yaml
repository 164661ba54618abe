name: Ligue 1
competition: Ligue 1
clubs: true
schedule: home_and_away
head_to_head_waits: true
timezone: Europe/Paris
tie_breaks: [goal_difference, head_to_head_points, head_to_head_goal_difference, goals, wins, away_wins, fair_play]
places: {Top three: 1-3, Play-off: 16, Relegated: 17-18}
# Those of 2025-26, by which a fixture list is recognised.
known_clubs:
  Angers, AS Monaco, Auxerre, Brest, Le Havre, Lens, Lille, Lorient, Lyon, Marseille, Metz, Nantes, Nice, Paris FC,
  Paris Saint-Germain, Rennes, Strasbourg, Toulouse
seasons:
  to 2024-25:
    tie_breaks: [goal_difference, head_to_head, head_to_head_away_goals, goals, away_goals, fair_play]
  to 2021-22:
    assumed: ["Goals came before head-to-head until 2020-21, and after it from 2021-22."]
    places: {Top three: 1-3, Play-off: 18, Relegated: 19-20}
  to 2020-21:
    tie_breaks: [goal_difference, goals, head_to_head, fair_play]
  to 2015-16:
    assumed: [The last three went down without a play-off.]
    places: {Top three: 1-3, Relegated: 18-20}
  2016-17:
    corrections: [{teams: Bastia v Lyon, score: 0-1, status: awarded_without_goals}]
  2019-20:
    curtailed: 2020-04-30
    tie_breaks: [points_per_match, head_to_head, goal_difference, goals, fair_play]
    places: {Top three: 1-3, Relegated: 19-20}
  2021-22:
    assumed: [The days of the deductions are not confirmed.]
    deductions:
      - {team: Nice, points: 1, date: 2021-09-08}
      - {team: Lyon, points: 1, date: 2021-12-08}
  2022-23:
    places: {Top three: 1-3, Relegated: 17-20}
  2023-24:
    assumed: [The day of Montpellier's deduction is not confirmed.]
    deductions: [{team: Montpellier, points: 1, date: 2023-10-25}]
