# No picks: the teams are drawn, and the points are the prizes.
name: Sweepstake
tournament: asian-cup-2027

questions:
  - sweepstake:
      prizes: {champion: 30, runner_up: 15, worst_team: 15}
      events: {first_own_goal: 10, first_red_card: 10}

assumed:
  - The prizes and their amounts are only examples.
