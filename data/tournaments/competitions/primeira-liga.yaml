name: Primeira Liga
competition: Primeira Liga
clubs: true
schedule: home_and_away
head_to_head_waits: true
timezone: Europe/Lisbon
assumed:
  - After head-to-head points come its goal difference, then goal difference, wins and goals.
tie_breaks: [head_to_head_points, head_to_head_goal_difference, goal_difference, wins, goals, deciding_match]
tie_breaks_assumed: true
places: {Top two: 1-2, Play-off: 16, Relegated: 17-18}
# Those of 2025-26, by which a fixture list is recognised.
known_clubs:
  Alverca, Arouca, AVS, Benfica, Braga, Casa Pia, Estoril, Estrela da Amadora, Famalicão, Gil Vicente, Moreirense,
  Nacional, Porto, Rio Ave, Santa Clara, Sporting CP, Tondela, Vitória Guimarães
seasons:
  to 2019-20:
    places: {Top two: 1-2, Bottom two: 17-18}
