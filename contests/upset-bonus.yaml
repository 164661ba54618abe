# Pays for going against the pool. Only 1, X or 2 is picked.
name: Upset bonus
tournament: world-cup-2026

questions:
  - outcomes:
      stages: group
      lines:
        outcome and alone: 5          # nobody else in the pool has it
        outcome and share <= 25%: 3
        outcome and share <= 50%: 2
        outcome: 1
  - reach: {stage: quarter_final, each: 3}
  - reach: {stage: semi_final, each: 5}
  - reach: {stage: final, each: 8}
  - podium: {champion: 16, third: 4}
  - answer: {id: total_goals, title: Goals in the tournament, points: 5, closest: true}
