name: Champions League
competition: Champions League
clubs: true
timezone: Europe/Zurich
first_season: 2024-25
list_names: [ucl]
group_size: 36
matches_a_team: 8
schedule: listed
tie_breaks:
  [goal_difference, goals, away_goals, wins, away_wins, opponents_points, opponents_goal_difference, opponents_goals, fair_play]
places: {Top eight: 1-8, 9th to 24th: 9-24, Out: 25-36}
two_legs: [play_off, round_of_16, quarter_final, semi_final]
# UEFA draws each of a pair of places into a half of the bracket. Here each seed keeps its tie, and its opponent is
# drawn, which gives the same brackets with the same chances. The side named first is at home first.
bracket:
  play_off:
    1: 23/24 v 9
    2: 23/24 v 10
    3: 21/22 v 11
    4: 21/22 v 12
    5: 19/20 v 13
    6: 19/20 v 14
    7: 17/18 v 15
    8: 17/18 v 16
  round_of_16:
    9: W7/W8 v 1
    10: W7/W8 v 2
    11: W5/W6 v 3
    12: W5/W6 v 4
    13: W3/W4 v 5
    14: W3/W4 v 6
    15: W1/W2 v 7
    16: W1/W2 v 8
  quarter_final:
    17: W15/W16 v W9
    18: W15/W16 v W10
    19: W13/W14 v W11
    20: W13/W14 v W12
  semi_final:
    21: W19/W20 v W17
    22: W19/W20 v W18
  final:
    23: W21 v W22
drawn_with: {quarter_final: round_of_16, semi_final: round_of_16}
seasons:
  2024-25:
    hosts_drawn: [quarter_final, semi_final]
  from 2026-27:
    assumed: [The format is that of 2025-26.]
