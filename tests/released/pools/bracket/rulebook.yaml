# In the Dutch style: a knockout score counts only with both teams in their right slots.
name: Poule
tournament: euro-2024
tables: own_scores
bracket: legal
knockout_score: 120

questions:
  - scores:
      pairing: slots
      lines: {exact: 10, outcome and one_side: 8, outcome: 6, one_side: 2}
  - reach: {stage: round_of_16, each: 5, right_slot: 5}
  - reach: {stage: quarter_final, each: 10}
  - reach: {stage: semi_final, each: 20}
  - reach: {stage: final, each: 40}
  - champion: {points: 80}
  - answer:
      id: shoot_out_in_final
      title: Does the final go to penalties?
      points: 5
      options: ["yes", "no"]
      odds: {"yes": 20%, "no": 80%}

prizes: [50%, 30%, 20%]
