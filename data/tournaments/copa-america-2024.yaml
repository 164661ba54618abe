# Results compiled by openfootball and Mart Jürisoo (martj42).
name: Copa América 2024
competition: Copa América
hosts: [United States]
format: [rules-fifa-2018]
no_extra_time: [quarter_final, semi_final, third_place]
groups:
  A: [Argentina, Canada, Peru, Chile]
  B: [Mexico, Jamaica, Ecuador, Venezuela]
  C: [United States, Bolivia, Uruguay, Panama]
  D: [Brazil, Costa Rica, Colombia, Paraguay]
bracket:
  quarter_final:
    25: 1A v 2B
    26: 1B v 2A
    27: 1D v 2C
    28: 1C v 2D
  semi_final:
    29: W25 v W26
    30: W28 v W27
  third_place:
    31: L29 v L30
  final:
    32: W29 v W30
matches:
  - {date: 2024-06-20, teams: Argentina v Canada, score: 2-0}
  - {date: 2024-06-21, teams: Peru v Chile, score: 0-0}
  - {date: 2024-06-22, teams: Mexico v Jamaica, score: 1-0}
  - {date: 2024-06-22, teams: Ecuador v Venezuela, score: 1-2}
  - {date: 2024-06-23, teams: United States v Bolivia, score: 2-0}
  - {date: 2024-06-23, teams: Uruguay v Panama, score: 3-1}
  - {date: 2024-06-24, teams: Brazil v Costa Rica, score: 0-0}
  - {date: 2024-06-24, teams: Colombia v Paraguay, score: 2-1}
  - {date: 2024-06-25, teams: Chile v Argentina, score: 0-1}
  - {date: 2024-06-25, teams: Peru v Canada, score: 0-1}
  - {date: 2024-06-26, teams: Venezuela v Mexico, score: 1-0}
  - {date: 2024-06-26, teams: Ecuador v Jamaica, score: 3-1}
  - {date: 2024-06-27, teams: Panama v United States, score: 2-1}
  - {date: 2024-06-27, teams: Uruguay v Bolivia, score: 5-0}
  - {date: 2024-06-28, teams: Paraguay v Brazil, score: 1-4}
  - {date: 2024-06-28, teams: Colombia v Costa Rica, score: 3-0}
  - {date: 2024-06-29, teams: Argentina v Peru, score: 2-0}
  - {date: 2024-06-29, teams: Canada v Chile, score: 0-0}
  - {date: 2024-06-30, teams: Mexico v Ecuador, score: 0-0}
  - {date: 2024-06-30, teams: Jamaica v Venezuela, score: 0-3}
  - {date: 2024-07-01, teams: United States v Uruguay, score: 0-1}
  - {date: 2024-07-01, teams: Bolivia v Panama, score: 1-3}
  - {date: 2024-07-02, teams: Brazil v Colombia, score: 1-1}
  - {date: 2024-07-02, teams: Costa Rica v Paraguay, score: 2-1}
  - {match: 25, date: 2024-07-04, teams: Argentina v Ecuador, score: 1-1, penalties: 4-2}
  - {match: 26, date: 2024-07-05, teams: Venezuela v Canada, score: 1-1, penalties: 3-4}
  - {match: 27, date: 2024-07-06, teams: Colombia v Panama, score: 5-0}
  - {match: 28, date: 2024-07-06, teams: Uruguay v Brazil, score: 0-0, penalties: 4-2}
  - {match: 29, date: 2024-07-09, teams: Argentina v Canada, score: 2-0}
  - {match: 30, date: 2024-07-10, teams: Uruguay v Colombia, score: 0-1}
  - {match: 31, date: 2024-07-13, teams: Canada v Uruguay, score: 2-2, penalties: 3-4}
  - {match: 32, date: 2024-07-14, teams: Argentina v Colombia, score: 0-0, extra_time: 1-0}
answers:
  top_scorer: {right: [Lautaro Martínez]}
  top_scorer_goals: {right: 5}
