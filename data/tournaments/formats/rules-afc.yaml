# The Asian confederation's order.
tie_breaks: [head_to_head_repeated, goal_difference, goals, shoot_out, fair_play, lots]
thirds:
  tie_breaks: [goal_difference, goals, fair_play, lots]
