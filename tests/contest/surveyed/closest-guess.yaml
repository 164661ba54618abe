tournament: copa-america-2024
deadline: round
knockout_score: 120
tables: own_scores
questions:
  - scores: {lines: {outcome: 1}}
  - closest_scores: {points: [3, 2, 1], times: {quarter_final: 3, semi_final: 5, final: 7}}
  - reach: {stage: quarter_final, each: 4, follows: group_order}
  - group_order: {all_correct: 5}
  - round_bonus: {matches: quarter_final, right: {all: 10}}
  - round_bonus: {per: tournament, matches: [third_place, final], right: {all: 5}}
