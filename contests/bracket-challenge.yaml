# No scores: order the groups, choose the thirds that go on, and fill in one bracket.
name: Bracket challenge
tournament: world-cup-2026
deadline: 2026-06-11 13:00 -06:00
timezone: Europe/Berlin      # the deadline is shown in this zone
bracket: legal

questions:
  - group_order: {each: 50, all_correct: 30}
  - reach: {stage: round_of_16, each: 20}
  - reach: {stage: quarter_final, each: 30}
  - reach: {stage: semi_final, each: 40}
  - reach: {stage: final, each: 75}
  - champion: {points: 100}

assumed:
  - Fourth place in a group scores too, and a perfect group's 30 points come on top.
