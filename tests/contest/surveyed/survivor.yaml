# The values of a knockout round and of the two bonuses are assumed.
tournament: world-cup-2026
deadline: round
tie_breaks: [{closest: total_goals}]
questions:
  - survivor: {group_win: 3, points: 20, missing: loses}
  - answer: {id: total_goals, deadline: start}
  - answer: {id: top_scorer, points: 3, deadline: start}
  - answer: {id: golden_glove, kind: player, points: 3, deadline: start}
