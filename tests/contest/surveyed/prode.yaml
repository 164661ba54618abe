tournament: copa-america-2024
deadline: match
knockout_score: 120
questions:
  - scores: {lines: {exact: 3, outcome: 1}}
  - advancers: {points: 1, after_draw: true}
