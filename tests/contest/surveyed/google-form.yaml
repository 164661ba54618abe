tournament: euro-2024
deadline: round
knockout_score: 90
questions:
  - scores: {matches: [Germany v Scotland, Spain v Italy, England, knockouts], lines: {exact: 3, outcome: 1}}
  - jokers: {}
