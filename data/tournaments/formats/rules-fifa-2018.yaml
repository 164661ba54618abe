# FIFA's order from 2018 to 2023, and the Copa América's.
tie_breaks: [goal_difference, goals, head_to_head, fair_play, lots]
