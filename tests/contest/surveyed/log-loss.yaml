tournament: euro-2020
lowest_wins: true
questions:
  - probabilities: {stages: group, rule: log_loss}
  - duels: {rule: log_loss}
prizes: [1, 1]
