name: La Liga
competition: La Liga
clubs: true
schedule: home_and_away
head_to_head_waits: true
timezone: Europe/Madrid
list_names: [laliga]
assumed:
  - Head-to-head counts only once the level clubs have played all their meetings, and fair play follows goals.
tie_breaks: [head_to_head_points, head_to_head_goal_difference, goal_difference, goals, fair_play]
places: {Top four: 1-4, Relegated: 18-20}
