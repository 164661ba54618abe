name: Winter pool
tournament: tournament.yaml
deadline: match
knockout_score: 120
questions:
  - scores: {lines: {exact: 4, margin and not draw: 3, outcome: 2}, missing: 1-0}
  - jokers: {per: tournament}
  - champion: {points: 10}
  - answer: {id: top_scorer, points: 5}
tie_breaks: [{most: exact_scores}]
prizes: [30, 12.5]
