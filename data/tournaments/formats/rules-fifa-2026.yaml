# FIFA's order for 2026, with the matches among level teams first.
tie_breaks: [head_to_head_repeated, goal_difference, goals, fair_play, ranking]
thirds:
  tie_breaks: [goal_difference, goals, fair_play, ranking]
