# A margin that is one goal out keeps 90% of its points here.
tournament: copa-america-2024
knockout_score: 120
bracket: legal
questions:
  - scores: {stages: group, pay: sum, lines: {outcome: 2, margin: 1, outcome and margin off by 1: 0.9, exact: 3}}
  - scores: {stages: knockouts, pairing: predicted, pay: sum, lines: {outcome: 5, margin: 4, exact: 6}}
  - group_order: {each: [4, 3, 2, 1]}
  - reach: {stage: semi_final, each: 8}
  - reach: {stage: third_place, each: 8}
  - reach: {stage: final, each: 12}
  - podium: {champion: 25, runner_up: 18, third: 12}
  - answer: {id: silver_boot, kind: player, points: 12}
