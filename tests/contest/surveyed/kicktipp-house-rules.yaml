tournament: bundesliga-2024-25
deadline: match
questions:
  - scores:
      lines:
        exact and goals >= 6: 5
        exact and 4-0: 5
        exact and 5-0: 5
        exact and 4-1: 5
        exact and outcome_alone: 5
        exact: 4
        margin and not draw: 3
        outcome: 2
  - champion: {points: 4}
  - answer: {id: bottom_three, places: 16-18, points: 4}
tie_breaks: [{most: matchday_wins}]
prizes: [60%, 20%, 10%, 6%, 4%]
side_tables:
  - {name: Bonus questions, parts: [podium, extras], prizes: [50%, 30%, 20%]}
  - {per: round, prizes: €5, rollover: 50%}
