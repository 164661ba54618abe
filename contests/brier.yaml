# Split 100 over each match's three outcomes. A sure pick that is right earns 100, a sure miss 0.
name: Brier points
tournament: world-cup-2018
deadline: match
knockout_score: 90

questions:
  - probabilities: {rule: brier, offset: 100, scale: -50}
