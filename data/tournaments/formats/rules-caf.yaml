# The African confederation's order.
tie_breaks: [head_to_head_repeated, goal_difference, goals, lots]
thirds:
  tie_breaks: [goal_difference, goals, lots]
no_extra_time: [third_place]
