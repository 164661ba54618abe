# Results compiled by openfootball and Mart Jürisoo (martj42).
name: Euro 2024
competition: UEFA Euro
hosts: [Germany]
format: [rules-uefa, thirds-bcef]
groups:
  A: [Germany, Scotland, Hungary, Switzerland]
  B: [Spain, Croatia, Italy, Albania]
  C: [Serbia, England, Slovenia, Denmark]
  D: [Poland, Netherlands, Austria, France]
  E: [Belgium, Slovakia, Romania, Ukraine]
  F: [Turkey, Georgia, Portugal, Czech Republic]
bracket:
  round_of_16:
    37: 1A v 2C
    38: 2A v 2B
    39: 1B v 3ADEF
    40: 1C v 3DEF
    41: 1F v 3ABC
    42: 2D v 2E
    43: 1E v 3ABCD
    44: 1D v 2F
  quarter_final:
    45: W39 v W37
    46: W41 v W42
    47: W43 v W44
    48: W40 v W38
  semi_final:
    49: W45 v W46
    50: W47 v W48
  final:
    51: W49 v W50
matches:
  - {date: 2024-06-14, teams: Germany v Scotland, score: 5-1}
  - {date: 2024-06-15, teams: Hungary v Switzerland, score: 1-3}
  - {date: 2024-06-15, teams: Spain v Croatia, score: 3-0}
  - {date: 2024-06-15, teams: Italy v Albania, score: 2-1}
  - {date: 2024-06-16, teams: Serbia v England, score: 0-1}
  - {date: 2024-06-16, teams: Slovenia v Denmark, score: 1-1}
  - {date: 2024-06-16, teams: Poland v Netherlands, score: 1-2}
  - {date: 2024-06-17, teams: Austria v France, score: 0-1}
  - {date: 2024-06-17, teams: Belgium v Slovakia, score: 0-1}
  - {date: 2024-06-17, teams: Romania v Ukraine, score: 3-0}
  - {date: 2024-06-18, teams: Turkey v Georgia, score: 3-1}
  - {date: 2024-06-18, teams: Portugal v Czech Republic, score: 2-1}
  - {date: 2024-06-19, teams: Scotland v Switzerland, score: 1-1}
  - {date: 2024-06-19, teams: Germany v Hungary, score: 2-0}
  - {date: 2024-06-19, teams: Croatia v Albania, score: 2-2}
  - {date: 2024-06-20, teams: Spain v Italy, score: 1-0}
  - {date: 2024-06-20, teams: Denmark v England, score: 1-1}
  - {date: 2024-06-20, teams: Slovenia v Serbia, score: 1-1}
  - {date: 2024-06-21, teams: Poland v Austria, score: 1-3}
  - {date: 2024-06-21, teams: Netherlands v France, score: 0-0}
  - {date: 2024-06-21, teams: Slovakia v Ukraine, score: 1-2}
  - {date: 2024-06-22, teams: Belgium v Romania, score: 2-0}
  - {date: 2024-06-22, teams: Turkey v Portugal, score: 0-3}
  - {date: 2024-06-22, teams: Georgia v Czech Republic, score: 1-1}
  - {date: 2024-06-23, teams: Switzerland v Germany, score: 1-1}
  - {date: 2024-06-23, teams: Scotland v Hungary, score: 0-1}
  - {date: 2024-06-24, teams: Albania v Spain, score: 0-1}
  - {date: 2024-06-24, teams: Croatia v Italy, score: 1-1}
  - {date: 2024-06-25, teams: England v Slovenia, score: 0-0}
  - {date: 2024-06-25, teams: Denmark v Serbia, score: 0-0}
  - {date: 2024-06-25, teams: Netherlands v Austria, score: 2-3}
  - {date: 2024-06-25, teams: France v Poland, score: 1-1}
  - {date: 2024-06-26, teams: Slovakia v Romania, score: 1-1}
  - {date: 2024-06-26, teams: Ukraine v Belgium, score: 0-0}
  - {date: 2024-06-26, teams: Georgia v Portugal, score: 2-0}
  - {date: 2024-06-26, teams: Czech Republic v Turkey, score: 1-2}
  - {match: 37, date: 2024-06-29, teams: Germany v Denmark, score: 2-0}
  - {match: 38, date: 2024-06-29, teams: Switzerland v Italy, score: 2-0}
  - {match: 39, date: 2024-06-30, teams: Spain v Georgia, score: 4-1}
  - {match: 40, date: 2024-06-30, teams: England v Slovakia, score: 1-1, extra_time: 2-1}
  - {match: 41, date: 2024-07-01, teams: Portugal v Slovenia, score: 0-0, extra_time: 0-0, penalties: 3-0}
  - {match: 42, date: 2024-07-01, teams: France v Belgium, score: 1-0}
  - {match: 43, date: 2024-07-02, teams: Romania v Netherlands, score: 0-3}
  - {match: 44, date: 2024-07-02, teams: Austria v Turkey, score: 1-2}
  - {match: 45, date: 2024-07-05, teams: Spain v Germany, score: 1-1, extra_time: 2-1}
  - {match: 46, date: 2024-07-05, teams: Portugal v France, score: 0-0, extra_time: 0-0, penalties: 3-5}
  - {match: 47, date: 2024-07-06, teams: Netherlands v Turkey, score: 2-1}
  - {match: 48, date: 2024-07-06, teams: England v Switzerland, score: 1-1, extra_time: 1-1, penalties: 5-3}
  - {match: 49, date: 2024-07-09, teams: Spain v France, score: 2-1}
  - {match: 50, date: 2024-07-10, teams: Netherlands v England, score: 1-2}
  - {match: 51, date: 2024-07-14, teams: Spain v England, score: 2-1}
rulings:
  - {date: 2024-06-25, order: [Denmark, Slovenia], reason: fair play}
  - {date: 2024-06-26, order: [Netherlands, Georgia], reason: fair play}
answers:
  top_scorer: {right: [Jamal Musiala, Cody Gakpo, Ivan Schranz, Georges Mikautadze, Harry Kane, Dani Olmo]}
  top_scorer_goals: {right: 3}
