# Results compiled by openfootball and Mart Jürisoo (martj42).
name: Euro 2016
competition: UEFA Euro
hosts: [France]
format: [rules-uefa, thirds-abcd]
thirds:
  tie_breaks: [goal_difference, goals, fair_play, ranking]
groups:
  A: [France, Romania, Albania, Switzerland]
  B: [Wales, Slovakia, England, Russia]
  C: [Poland, Northern Ireland, Germany, Ukraine]
  D: [Turkey, Croatia, Spain, Czech Republic]
  E: [Republic of Ireland, Sweden, Belgium, Italy]
  F: [Austria, Hungary, Portugal, Iceland]
bracket:
  round_of_16:
    37: 2A v 2C
    38: 1B v 3ACD
    39: 1D v 3BEF
    40: 1A v 3CDE
    41: 1C v 3ABF
    42: 1F v 2E
    43: 1E v 2D
    44: 2B v 2F
  quarter_final:
    45: W37 v W39
    46: W38 v W42
    47: W41 v W43
    48: W40 v W44
  semi_final:
    49: W45 v W46
    50: W47 v W48
  final:
    51: W49 v W50
matches:
  - {date: 2016-06-10, teams: France v Romania, score: 2-1}
  - {date: 2016-06-11, teams: Albania v Switzerland, score: 0-1}
  - {date: 2016-06-11, teams: Wales v Slovakia, score: 2-1}
  - {date: 2016-06-11, teams: England v Russia, score: 1-1}
  - {date: 2016-06-12, teams: Turkey v Croatia, score: 0-1}
  - {date: 2016-06-12, teams: Poland v Northern Ireland, score: 1-0}
  - {date: 2016-06-12, teams: Germany v Ukraine, score: 2-0}
  - {date: 2016-06-13, teams: Spain v Czech Republic, score: 1-0}
  - {date: 2016-06-13, teams: Republic of Ireland v Sweden, score: 1-1}
  - {date: 2016-06-13, teams: Belgium v Italy, score: 0-2}
  - {date: 2016-06-14, teams: Austria v Hungary, score: 0-2}
  - {date: 2016-06-14, teams: Portugal v Iceland, score: 1-1}
  - {date: 2016-06-15, teams: Russia v Slovakia, score: 1-2}
  - {date: 2016-06-15, teams: Romania v Switzerland, score: 1-1}
  - {date: 2016-06-15, teams: France v Albania, score: 2-0}
  - {date: 2016-06-16, teams: England v Wales, score: 2-1}
  - {date: 2016-06-16, teams: Ukraine v Northern Ireland, score: 0-2}
  - {date: 2016-06-16, teams: Germany v Poland, score: 0-0}
  - {date: 2016-06-17, teams: Italy v Sweden, score: 1-0}
  - {date: 2016-06-17, teams: Czech Republic v Croatia, score: 2-2}
  - {date: 2016-06-17, teams: Spain v Turkey, score: 3-0}
  - {date: 2016-06-18, teams: Belgium v Republic of Ireland, score: 3-0}
  - {date: 2016-06-18, teams: Iceland v Hungary, score: 1-1}
  - {date: 2016-06-18, teams: Portugal v Austria, score: 0-0}
  - {date: 2016-06-19, teams: Romania v Albania, score: 0-1}
  - {date: 2016-06-19, teams: Switzerland v France, score: 0-0}
  - {date: 2016-06-20, teams: Russia v Wales, score: 0-3}
  - {date: 2016-06-20, teams: Slovakia v England, score: 0-0}
  - {date: 2016-06-21, teams: Northern Ireland v Germany, score: 0-1}
  - {date: 2016-06-21, teams: Ukraine v Poland, score: 0-1}
  - {date: 2016-06-21, teams: Croatia v Spain, score: 2-1}
  - {date: 2016-06-21, teams: Czech Republic v Turkey, score: 0-2}
  - {date: 2016-06-22, teams: Hungary v Portugal, score: 3-3}
  - {date: 2016-06-22, teams: Iceland v Austria, score: 2-1}
  - {date: 2016-06-22, teams: Italy v Republic of Ireland, score: 0-1}
  - {date: 2016-06-22, teams: Sweden v Belgium, score: 0-1}
  - {match: 37, date: 2016-06-25, teams: Switzerland v Poland, score: 1-1, extra_time: 1-1, penalties: 4-5}
  - {match: 38, date: 2016-06-25, teams: Wales v Northern Ireland, score: 1-0}
  - {match: 39, date: 2016-06-25, teams: Croatia v Portugal, score: 0-0, extra_time: 0-1}
  - {match: 40, date: 2016-06-26, teams: France v Republic of Ireland, score: 2-1}
  - {match: 41, date: 2016-06-26, teams: Germany v Slovakia, score: 3-0}
  - {match: 42, date: 2016-06-26, teams: Hungary v Belgium, score: 0-4}
  - {match: 43, date: 2016-06-27, teams: Italy v Spain, score: 2-0}
  - {match: 44, date: 2016-06-27, teams: England v Iceland, score: 1-2}
  - {match: 45, date: 2016-06-30, teams: Poland v Portugal, score: 1-1, extra_time: 1-1, penalties: 3-5}
  - {match: 46, date: 2016-07-01, teams: Wales v Belgium, score: 3-1}
  - {match: 47, date: 2016-07-02, teams: Germany v Italy, score: 1-1, extra_time: 1-1, penalties: 6-5}
  - {match: 48, date: 2016-07-03, teams: France v Iceland, score: 5-2}
  - {match: 49, date: 2016-07-06, teams: Portugal v Wales, score: 2-0}
  - {match: 50, date: 2016-07-07, teams: Germany v France, score: 0-2}
  - {match: 51, date: 2016-07-10, teams: Portugal v France, score: 0-0, extra_time: 1-0}
answers:
  top_scorer: {right: [Antoine Griezmann]}
  top_scorer_goals: {right: 6}
