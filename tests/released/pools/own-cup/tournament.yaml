name: Winter Cup
starts: 2026-12-01
tie_breaks: [goal_difference, goals, lots]
groups: {A: [Spain, Japan, Ghana], B: [Brazil, Norway, Mexico]}
bracket:
  semi_final: {7: 1A v 2B, 8: 1B v 2A}
  final: {9: W7 v W8}
