# In the German style: shoot-out goals are added to the score, so a knockout match is never a draw.
name: Shoot-out Tipp
tournament: euro-2024
deadline: match
knockout_score: shoot_out

questions:
  - scores:
      lines:
        exact and goals >= 6: 5       # a house rule for goal feasts
        exact: 4
        margin and not draw: 3
        outcome: 2
  - group_order: {places: 1, each: 4}   # each group's winner
  - reach: {stage: semi_final, each: 4}
  - champion: {points: 4}

prizes: [60%, 20%, 10%, 6%, 4%]
