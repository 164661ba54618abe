# FIFA's order from 1998 to 2014.
tie_breaks: [goal_difference, goals, head_to_head, lots]
