# Exact 3, close 1.5, right outcome 1.
name: Superbru
tournament: euro-2024
deadline: match
knockout_score: 90

questions:
  - scores:
      lines: {exact: 3, outcome and close: 1.5, outcome: 1}
      times: {quarter_final: 1.5, semi_final: 2, third_place: 2, final: 3}

tie_breaks: [{most: exact_scores}]

assumed:
  - The values are second-hand. The factors for late rounds and the tie-break are one pool's.
  - Slam points are left out, since their values are not known.
