# A family pool on the 2022 World Cup, as rolf-campos/bolao scored it.
# Everything is picked before the first match, and the bracket follows from your group scores.
name: Family bolão 2022
tournament: world-cup-2022
tables: own_scores
bracket: legal

questions:
  - scores:
      stages: group
      pay: sum
      lines:
        outcome: 6
        outcome and each_side: 2      # paid for each team whose goals are right
  - group_order: {places: 2, all_correct: 2, part: bracket}
  - reach: {stage: round_of_16, each: 3, part: bracket}
  - reach: {stage: quarter_final, each: 10, part: bracket}
  - reach: {stage: semi_final, each: 10, part: bracket}
  - reach: {stage: final, each: 10, part: bracket}
  - podium: {champion: 30, third: 10, part: bracket}
