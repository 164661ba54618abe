# The groups are picked before the first match, and the bracket once the real pairings are known.
name: Two phases
tournament: asian-cup-2023
bracket: legal

questions:
  - group_order: {each: [25, 15, 10, 5], all_correct: 10}
  - reach: {stage: quarter_final, each: 20, deadline: knockouts}
  - reach: {stage: semi_final, each: 40, deadline: knockouts}
  - reach: {stage: final, each: 80, deadline: knockouts}
  - champion: {points: 160, deadline: knockouts}

assumed:
  - The group values are ESPN's, second-hand. The knockout values are made up.
