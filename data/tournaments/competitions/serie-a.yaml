name: Serie A
competition: Serie A
clubs: true
schedule: home_and_away
head_to_head_waits: true
timezone: Europe/Rome
assumed:
  - Head-to-head counts only once the level clubs have played all their meetings.
tie_breaks: [head_to_head_points, head_to_head_goal_difference, goal_difference, goals, lots]
tie_breaks_assumed: true
places: {Top four: 1-4, Relegated: 18-20}
# Those of 2025-26, by which a fixture list is recognised.
known_clubs:
  AC Milan, Atalanta, Bologna, Cagliari, Como, Cremonese, Fiorentina, Genoa, Hellas Verona, Inter, Juventus, Lazio,
  Lecce, Napoli, Parma, Pisa, Roma, Sassuolo, Torino, Udinese
seasons:
  2014-15:
    assumed: [Parma's deductions are not confirmed.]
    deductions: [{team: Parma, points: 7, date: 2015-04-16}]
  2018-19:
    assumed: [The day of Chievo's deduction is not confirmed.]
    deductions: [{team: Chievo, points: 3, date: 2018-09-13}]
  from 2023-24:
    play_offs: [1, 17]
  2022-23:
    assumed: [The days of Juventus's deductions are not confirmed.]
    # The official table keeps Spezia 17th, though they lost the play-off against Hellas Verona.
    answers:
      relegated: {right: [Spezia, Cremonese, Sampdoria], date: 2023-06-11}
    deductions:
      - {team: Juventus, points: 15, date: 2023-01-20}
      - {team: Juventus, points: -15, date: 2023-04-20, reason: appeal}
      - {team: Juventus, points: 10, date: 2023-05-22}
