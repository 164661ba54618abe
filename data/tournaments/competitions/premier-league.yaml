name: Premier League
competition: Premier League
clubs: true
schedule: home_and_away
head_to_head_waits: true
timezone: Europe/London
tie_breaks: [goal_difference, goals, head_to_head_points, head_to_head_away_goals, deciding_match]
places: {Top four: 1-4, Relegated: 18-20}
# Those of 2025-26, by which a fixture list is recognised.
known_clubs:
  Arsenal, Aston Villa, Bournemouth, Brentford, Brighton & Hove Albion, Burnley, Chelsea, Crystal Palace, Everton,
  Fulham, Leeds United, Liverpool, Manchester City, Manchester United, Newcastle United, Nottingham Forest,
  Sunderland, Tottenham Hotspur, West Ham United, Wolverhampton Wanderers
seasons:
  to 2018-19:
    tie_breaks: [goal_difference, goals, deciding_match]
  2023-24:
    assumed: [The days of Everton's deductions are not confirmed.]
    deductions:
      - {team: Everton, points: 10, date: 2023-11-17}
      - {team: Everton, points: -4, date: 2024-02-26, reason: appeal}
      - {team: Nottingham Forest, points: 4, date: 2024-03-18}
      - {team: Everton, points: 2, date: 2024-04-08}
