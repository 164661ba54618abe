# A Spanish workplace pool on the 2026 World Cup, with the values behind edufer1991/porra-mundial's table.
# Everything is picked before the first match, knockout scores included.
name: Office porra 2026
tournament: world-cup-2026
tables: own_scores
table_order: [goal_difference, goals, head_to_head, alphabet]   # the workbook's order, not FIFA's
bracket: legal
knockout_score: 120

questions:
  - scores:
      stages: group
      pay: sum
      lines: &lines {outcome: 5, margin: 2, exact: 8}
  - group_order: {each: 5}
  - scores:
      stages: knockouts
      pairing: predicted       # counts only if those two teams meet in that round
      pay: sum
      lines: *lines
      part: ko_matches
  - reach: {stage: round_of_32, each: 10}
  - reach: {stage: round_of_16, each: 12}
  - reach: {stage: quarter_final, each: 14}
  - reach: {stage: semi_final, each: 16}
  - reach: {stage: final, each: 20}
  - podium: {champion: 25, runner_up: 20, third: 15, fourth: 10}
  - answer: {id: top_scorer, points: 15}
  - answer: {id: best_player, kind: player, points: 15}
  - answer: {id: best_keeper, kind: player, points: 15, accept: {Unai Simón: [Unai]}}

tie_breaks: [{points: [rounds, podium]}]
