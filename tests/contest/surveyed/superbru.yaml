# The slam's values and the names are made up.
tournament: copa-america-2024
deadline: match
knockout_score: 90
questions:
  - scores:
      lines: {exact: 3, outcome and close: 1.5, outcome: 1}
      times: {quarter_final: 1.5, semi_final: 2, third_place: 2, final: 3}
      missing: 0-0
  - round_bonus: {part: slam, right: {6: 1, 8: 2}}
tie_breaks: [{points: slam}, {most: exact_scores}, {order: [Ana, Bo]}]
prizes: [55%, 30%, 15%]
