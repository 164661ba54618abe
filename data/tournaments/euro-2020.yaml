# Results compiled by openfootball and Mart Jürisoo (martj42).
name: Euro 2020
competition: UEFA Euro
format: [rules-uefa, thirds-bcef]
tie_breaks: [head_to_head_repeated, goal_difference, goals, wins, shoot_out, fair_play, ranking]
groups:
  A: [Turkey, Italy, Wales, Switzerland]
  B: [Denmark, Finland, Belgium, Russia]
  C: [Netherlands, Ukraine, Austria, North Macedonia]
  D: [England, Croatia, Scotland, Czech Republic]
  E: [Spain, Sweden, Poland, Slovakia]
  F: [Hungary, Portugal, France, Germany]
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
    45: W41 v W42
    46: W39 v W37
    47: W40 v W38
    48: W43 v W44
  semi_final:
    49: W46 v W45
    50: W48 v W47
  final:
    51: W49 v W50
matches:
  - {date: 2021-06-11, teams: Turkey v Italy, venue: Italy, score: 0-3}
  - {date: 2021-06-12, teams: Wales v Switzerland, venue: Wales, score: 1-1}
  - {date: 2021-06-12, teams: Denmark v Finland, venue: Denmark, score: 0-1}
  - {date: 2021-06-12, teams: Belgium v Russia, venue: Russia, score: 3-0}
  - {date: 2021-06-13, teams: Netherlands v Ukraine, venue: Netherlands, score: 3-2}
  - {date: 2021-06-13, teams: Austria v North Macedonia, venue: Romania, score: 3-1}
  - {date: 2021-06-13, teams: England v Croatia, venue: England, score: 1-0}
  - {date: 2021-06-14, teams: Scotland v Czech Republic, venue: Scotland, score: 0-2}
  - {date: 2021-06-14, teams: Spain v Sweden, venue: Spain, score: 0-0}
  - {date: 2021-06-14, teams: Poland v Slovakia, venue: Russia, score: 1-2}
  - {date: 2021-06-15, teams: Hungary v Portugal, venue: Hungary, score: 0-3}
  - {date: 2021-06-15, teams: France v Germany, venue: Germany, score: 1-0}
  - {date: 2021-06-16, teams: Turkey v Wales, venue: Azerbaijan, score: 0-2}
  - {date: 2021-06-16, teams: Italy v Switzerland, venue: Italy, score: 3-0}
  - {date: 2021-06-16, teams: Finland v Russia, venue: Russia, score: 0-1}
  - {date: 2021-06-17, teams: Denmark v Belgium, venue: Denmark, score: 1-2}
  - {date: 2021-06-17, teams: Netherlands v Austria, venue: Netherlands, score: 2-0}
  - {date: 2021-06-17, teams: Ukraine v North Macedonia, venue: Romania, score: 2-1}
  - {date: 2021-06-18, teams: Croatia v Czech Republic, venue: Scotland, score: 1-1}
  - {date: 2021-06-18, teams: England v Scotland, venue: England, score: 0-0}
  - {date: 2021-06-18, teams: Sweden v Slovakia, venue: Russia, score: 1-0}
  - {date: 2021-06-19, teams: Spain v Poland, venue: Spain, score: 1-1}
  - {date: 2021-06-19, teams: Hungary v France, venue: Hungary, score: 1-1}
  - {date: 2021-06-19, teams: Portugal v Germany, venue: Germany, score: 2-4}
  - {date: 2021-06-20, teams: Switzerland v Turkey, venue: Azerbaijan, score: 3-1}
  - {date: 2021-06-20, teams: Italy v Wales, venue: Italy, score: 1-0}
  - {date: 2021-06-21, teams: Russia v Denmark, venue: Denmark, score: 1-4}
  - {date: 2021-06-21, teams: Finland v Belgium, venue: Russia, score: 0-2}
  - {date: 2021-06-21, teams: North Macedonia v Netherlands, venue: Netherlands, score: 0-3}
  - {date: 2021-06-21, teams: Ukraine v Austria, venue: Romania, score: 0-1}
  - {date: 2021-06-22, teams: Croatia v Scotland, venue: Scotland, score: 3-1}
  - {date: 2021-06-22, teams: Czech Republic v England, venue: England, score: 0-1}
  - {date: 2021-06-23, teams: Slovakia v Spain, venue: Spain, score: 0-5}
  - {date: 2021-06-23, teams: Sweden v Poland, venue: Russia, score: 3-2}
  - {date: 2021-06-23, teams: Portugal v France, venue: Hungary, score: 2-2}
  - {date: 2021-06-23, teams: Germany v Hungary, venue: Germany, score: 2-2}
  - {match: 37, date: 2021-06-26, teams: Italy v Austria, venue: England, score: 0-0, extra_time: 2-1}
  - {match: 38, date: 2021-06-26, teams: Wales v Denmark, venue: Netherlands, score: 0-4}
  - {match: 39, date: 2021-06-27, teams: Belgium v Portugal, venue: Spain, score: 1-0}
  - {match: 40, date: 2021-06-27, teams: Netherlands v Czech Republic, venue: Hungary, score: 0-2}
  - {match: 41, date: 2021-06-28, teams: France v Switzerland, venue: Romania, score: 3-3, extra_time: 3-3, penalties: 4-5}
  - {match: 42, date: 2021-06-28, teams: Croatia v Spain, venue: Denmark, score: 3-3, extra_time: 3-5}
  - {match: 43, date: 2021-06-29, teams: Sweden v Ukraine, venue: Scotland, score: 1-1, extra_time: 1-2}
  - {match: 44, date: 2021-06-29, teams: England v Germany, venue: England, score: 2-0}
  - {match: 45, date: 2021-07-02, teams: Switzerland v Spain, venue: Russia, score: 1-1, extra_time: 1-1, penalties: 1-3}
  - {match: 46, date: 2021-07-02, teams: Belgium v Italy, venue: Germany, score: 1-2}
  - {match: 47, date: 2021-07-03, teams: Czech Republic v Denmark, venue: Azerbaijan, score: 1-2}
  - {match: 48, date: 2021-07-03, teams: Ukraine v England, venue: Italy, score: 0-4}
  - {match: 49, date: 2021-07-06, teams: Italy v Spain, venue: England, score: 1-1, extra_time: 1-1, penalties: 4-2}
  - {match: 50, date: 2021-07-07, teams: England v Denmark, venue: England, score: 1-1, extra_time: 2-1}
  - {match: 51, date: 2021-07-11, teams: Italy v England, venue: England, score: 1-1, extra_time: 1-1, penalties: 3-2}
answers:
  top_scorer: {right: [Patrik Schick, Cristiano Ronaldo]}
  top_scorer_goals: {right: 5}
