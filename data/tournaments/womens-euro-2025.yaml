# Results compiled by Mart Jürisoo (martj42).
name: Women's Euro 2025
competition: UEFA Euro
women: true
hosts: [Switzerland]
format: [rules-uefa]
groups:
  A: [Iceland, Finland, Switzerland, Norway]
  B: [Belgium, Italy, Spain, Portugal]
  C: [Denmark, Sweden, Germany, Poland]
  D: [Wales, Netherlands, France, England]
bracket:
  quarter_final:
    25: 1A v 2B
    26: 1C v 2D
    27: 2A v 1B
    28: 1D v 2C
  semi_final:
    29: W26 v W25
    30: W28 v W27
  final:
    31: W29 v W30
matches:
  - {date: 2025-07-02, teams: Iceland v Finland, score: 0-1}
  - {date: 2025-07-02, teams: Switzerland v Norway, score: 1-2}
  - {date: 2025-07-03, teams: Belgium v Italy, score: 0-1}
  - {date: 2025-07-03, teams: Spain v Portugal, score: 5-0}
  - {date: 2025-07-04, teams: Denmark v Sweden, score: 0-1}
  - {date: 2025-07-04, teams: Germany v Poland, score: 2-0}
  - {date: 2025-07-05, teams: Wales v Netherlands, score: 0-3}
  - {date: 2025-07-05, teams: France v England, score: 2-1}
  - {date: 2025-07-06, teams: Norway v Finland, score: 2-1}
  - {date: 2025-07-06, teams: Switzerland v Iceland, score: 2-0}
  - {date: 2025-07-07, teams: Spain v Belgium, score: 6-2}
  - {date: 2025-07-07, teams: Portugal v Italy, score: 1-1}
  - {date: 2025-07-08, teams: Germany v Denmark, score: 2-1}
  - {date: 2025-07-08, teams: Poland v Sweden, score: 0-3}
  - {date: 2025-07-09, teams: England v Netherlands, score: 4-0}
  - {date: 2025-07-09, teams: France v Wales, score: 4-1}
  - {date: 2025-07-10, teams: Switzerland v Finland, score: 1-1}
  - {date: 2025-07-10, teams: Norway v Iceland, score: 4-3}
  - {date: 2025-07-11, teams: Italy v Spain, score: 1-3}
  - {date: 2025-07-11, teams: Portugal v Belgium, score: 1-2}
  - {date: 2025-07-12, teams: Sweden v Germany, score: 4-1}
  - {date: 2025-07-12, teams: Poland v Denmark, score: 3-2}
  - {date: 2025-07-13, teams: Netherlands v France, score: 2-5}
  - {date: 2025-07-13, teams: England v Wales, score: 6-1}
  - {match: 25, date: 2025-07-16, teams: Norway v Italy, score: 1-2}
  - {match: 26, date: 2025-07-17, teams: Sweden v England, score: 2-2, extra_time: 2-2, penalties: 2-3}
  - {match: 27, date: 2025-07-18, teams: Switzerland v Spain, score: 0-2}
  - {match: 28, date: 2025-07-19, teams: France v Germany, score: 1-1, extra_time: 1-1, penalties: 5-6}
  - {match: 29, date: 2025-07-22, teams: England v Italy, score: 1-1, extra_time: 2-1}
  - {match: 30, date: 2025-07-23, teams: Germany v Spain, score: 0-0, extra_time: 0-1}
  - {match: 31, date: 2025-07-27, teams: England v Spain, score: 1-1, extra_time: 1-1, penalties: 3-1}
answers:
  top_scorer: {right: [Esther González]}
  top_scorer_goals: {right: 4}
