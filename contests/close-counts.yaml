# A near miss earns half points, later rounds count for more, and a forgotten pick is 0-0.
name: Close counts
tournament: womens-euro-2025
deadline: round
knockout_score: 90

questions:
  - scores:
      lines: {exact: 3, outcome and close: 1.5, outcome: 1}
      times: {quarter_final: 1.5, semi_final: 2, final: 3}
      missing: 0-0
  - advancers: {points: 1}      # on top of the score, so that a draw can still name a winner

tie_breaks: [{most: exact_scores}, {most: right_outcomes}]
prizes: [55%, 30%, 15%]
