# For statisticians: give three chances for each match. The lowest total log loss wins.
name: Log loss
tournament: euro-2020
deadline: round
knockout_score: 90
lowest_wins: true

questions:
  - probabilities: {rule: log_loss}
