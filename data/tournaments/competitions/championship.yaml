name: Championship
competition: Championship
clubs: true
schedule: home_and_away
head_to_head_waits: true
timezone: Europe/London
assumed:
  - Tie-breaks, deductions and the meaning of places are not checked against official tables.
  - The promotion play-offs are not played out.
tie_breaks: [goal_difference, goals, head_to_head, wins, away_goals, fair_play]
tie_breaks_assumed: true
places: {Promoted: 1-2, Play-offs: 3-6, Relegated: 22-24}
# Those of 2025-26, by which a fixture list is recognised.
known_clubs:
  Birmingham City, Blackburn Rovers, Bristol City, Charlton Athletic, Coventry City, Derby County, Hull City,
  Ipswich Town, Leicester City, Middlesbrough, Millwall, Norwich City, Oxford United, Portsmouth,
  Preston North End, Queens Park Rangers, Sheffield United, Sheffield Wednesday, Southampton, Stoke City,
  Swansea City, Watford, West Bromwich Albion, Wrexham
seasons:
  2011-12:
    deductions: [{team: Portsmouth, points: 10, date: 2012-02-17}]
  2014-15:
    deductions: [{team: Rotherham United, points: 3, date: 2015-04-24}]
  2018-19:
    deductions: [{team: Birmingham City, points: 9, date: 2019-03-22}]
  2019-20:
    deductions: [{team: Wigan Athletic, points: 12, date: 2020-07-22}]
  2020-21:
    deductions:
      - {team: Sheffield Wednesday, points: 12, date: 2020-07-31}
      - {team: Sheffield Wednesday, points: -6, date: 2020-11-04, reason: appeal}
  2021-22:
    deductions:
      - {team: Derby County, points: 12, date: 2021-09-22}
      - {team: Derby County, points: 9, date: 2021-11-16}
      - {team: Reading, points: 6, date: 2021-11-17}
  2022-23:
    deductions:
      - {team: Wigan Athletic, points: 3, date: 2023-03-20}
      - {team: Reading, points: 6, date: 2023-04-04}
  2024-25:
    deductions: [{team: Sheffield United, points: 2, date: 2024-04-11}]
  2025-26:
    deductions:
      - {team: Sheffield Wednesday, points: 12, date: 2025-10-24}
      - {team: Sheffield Wednesday, points: 6, date: 2025-12-01}
      - {team: Leicester City, points: 6, date: 2026-02-05}
  from 2026-27:
    places: {Promoted: 1-2, Play-offs: 3-8, Relegated: 22-24}
