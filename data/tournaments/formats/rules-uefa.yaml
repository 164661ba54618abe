# UEFA's order. The thirds' order is that of 2020 and 2024.
tie_breaks: [head_to_head_repeated, goal_difference, goals, shoot_out, fair_play, ranking]
thirds:
  tie_breaks: [goal_difference, goals, wins, fair_play, ranking]
