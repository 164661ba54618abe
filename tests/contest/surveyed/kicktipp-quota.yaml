tournament: euro-2024
deadline: match
minutes_before: 30
knockout_score: shoot_out
questions:
  - scores: {quota: {min: 2, max: 8}, lines: {exact: 2, margin and not draw: 1}}
  - repeat_limit: {at_most: 2/3, from_matches: 9}
  - champion: {points: 4}
tie_breaks: [{most: matchday_wins}]
