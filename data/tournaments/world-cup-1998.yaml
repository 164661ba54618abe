# Results compiled by openfootball and Mart Jürisoo (martj42).
name: World Cup 1998
competition: FIFA World Cup
hosts: [France]
format: [rules-fifa-1998]
assumed:
  - Extra time is simulated in full, though a golden goal ended it.
groups:
  A: [Brazil, Scotland, Morocco, Norway]
  B: [Cameroon, Austria, Italy, Chile]
  C: [Saudi Arabia, Denmark, France, South Africa]
  D: [Paraguay, Bulgaria, Spain, Nigeria]
  E: [Netherlands, Belgium, South Korea, Mexico]
  F: [Serbia, Iran, Germany, United States]
  G: [Romania, Colombia, England, Tunisia]
  H: [Jamaica, Croatia, Argentina, Japan]
bracket:
  round_of_16:
    49: 1A v 2B
    50: 1B v 2A
    51: 1D v 2C
    52: 1C v 2D
    53: 1F v 2E
    54: 1E v 2F
    55: 1H v 2G
    56: 1G v 2H
  quarter_final:
    57: W50 v W52
    58: W49 v W51
    59: W53 v W56
    60: W54 v W55
  semi_final:
    61: W58 v W60
    62: W57 v W59
  third_place:
    63: L61 v L62
  final:
    64: W61 v W62
matches:
  - {date: 1998-06-10, teams: Brazil v Scotland, score: 2-1}
  - {date: 1998-06-10, teams: Morocco v Norway, score: 2-2}
  - {date: 1998-06-11, teams: Cameroon v Austria, score: 1-1}
  - {date: 1998-06-11, teams: Italy v Chile, score: 2-2}
  - {date: 1998-06-12, teams: Saudi Arabia v Denmark, score: 0-1}
  - {date: 1998-06-12, teams: France v South Africa, score: 3-0}
  - {date: 1998-06-12, teams: Paraguay v Bulgaria, score: 0-0}
  - {date: 1998-06-13, teams: Netherlands v Belgium, score: 0-0}
  - {date: 1998-06-13, teams: South Korea v Mexico, score: 1-3}
  - {date: 1998-06-13, teams: Spain v Nigeria, score: 2-3}
  - {date: 1998-06-14, teams: Jamaica v Croatia, score: 1-3}
  - {date: 1998-06-14, teams: Serbia v Iran, score: 1-0}
  - {date: 1998-06-14, teams: Argentina v Japan, score: 1-0}
  - {date: 1998-06-15, teams: Germany v United States, score: 2-0}
  - {date: 1998-06-15, teams: Romania v Colombia, score: 1-0}
  - {date: 1998-06-15, teams: England v Tunisia, score: 2-0}
  - {date: 1998-06-16, teams: Scotland v Norway, score: 1-1}
  - {date: 1998-06-16, teams: Brazil v Morocco, score: 3-0}
  - {date: 1998-06-17, teams: Chile v Austria, score: 1-1}
  - {date: 1998-06-17, teams: Italy v Cameroon, score: 3-0}
  - {date: 1998-06-18, teams: France v Saudi Arabia, score: 4-0}
  - {date: 1998-06-18, teams: South Africa v Denmark, score: 1-1}
  - {date: 1998-06-19, teams: Nigeria v Bulgaria, score: 1-0}
  - {date: 1998-06-19, teams: Spain v Paraguay, score: 0-0}
  - {date: 1998-06-20, teams: Netherlands v South Korea, score: 5-0}
  - {date: 1998-06-20, teams: Belgium v Mexico, score: 2-2}
  - {date: 1998-06-20, teams: Japan v Croatia, score: 0-1}
  - {date: 1998-06-21, teams: Argentina v Jamaica, score: 5-0}
  - {date: 1998-06-21, teams: Germany v Serbia, score: 2-2}
  - {date: 1998-06-21, teams: United States v Iran, score: 1-2}
  - {date: 1998-06-22, teams: Colombia v Tunisia, score: 1-0}
  - {date: 1998-06-22, teams: Romania v England, score: 2-1}
  - {date: 1998-06-23, teams: Italy v Austria, score: 2-1}
  - {date: 1998-06-23, teams: Scotland v Morocco, score: 0-3}
  - {date: 1998-06-23, teams: Brazil v Norway, score: 1-2}
  - {date: 1998-06-23, teams: Chile v Cameroon, score: 1-1}
  - {date: 1998-06-24, teams: Spain v Bulgaria, score: 6-1}
  - {date: 1998-06-24, teams: France v Denmark, score: 2-1}
  - {date: 1998-06-24, teams: Nigeria v Paraguay, score: 1-3}
  - {date: 1998-06-24, teams: South Africa v Saudi Arabia, score: 2-2}
  - {date: 1998-06-25, teams: Belgium v South Korea, score: 1-1}
  - {date: 1998-06-25, teams: Netherlands v Mexico, score: 2-2}
  - {date: 1998-06-25, teams: Germany v Iran, score: 2-0}
  - {date: 1998-06-25, teams: United States v Serbia, score: 0-1}
  - {date: 1998-06-26, teams: Romania v Tunisia, score: 1-1}
  - {date: 1998-06-26, teams: Colombia v England, score: 0-2}
  - {date: 1998-06-26, teams: Japan v Jamaica, score: 1-2}
  - {date: 1998-06-26, teams: Argentina v Croatia, score: 1-0}
  - {match: 49, date: 1998-06-27, teams: Brazil v Chile, score: 4-1}
  - {match: 50, date: 1998-06-27, teams: Italy v Norway, score: 1-0}
  - {match: 51, date: 1998-06-28, teams: Nigeria v Denmark, score: 1-4}
  - {match: 52, date: 1998-06-28, teams: France v Paraguay, score: 0-0, extra_time: 1-0}
  - {match: 53, date: 1998-06-29, teams: Germany v Mexico, score: 2-1}
  - {match: 54, date: 1998-06-29, teams: Netherlands v Serbia, score: 2-1}
  - {match: 55, date: 1998-06-30, teams: Argentina v England, score: 2-2, extra_time: 2-2, penalties: 4-3}
  - {match: 56, date: 1998-06-30, teams: Romania v Croatia, score: 0-1}
  - {match: 57, date: 1998-07-03, teams: Italy v France, score: 0-0, extra_time: 0-0, penalties: 3-4}
  - {match: 58, date: 1998-07-03, teams: Brazil v Denmark, score: 3-2}
  - {match: 59, date: 1998-07-04, teams: Germany v Croatia, score: 0-3}
  - {match: 60, date: 1998-07-04, teams: Netherlands v Argentina, score: 2-1}
  - {match: 61, date: 1998-07-07, teams: Brazil v Netherlands, score: 1-1, extra_time: 1-1, penalties: 4-2}
  - {match: 62, date: 1998-07-08, teams: France v Croatia, score: 2-1}
  - {match: 63, date: 1998-07-11, teams: Netherlands v Croatia, score: 1-2}
  - {match: 64, date: 1998-07-12, teams: Brazil v France, score: 0-3}
answers:
  top_scorer: {right: [Davor Šuker]}
  top_scorer_goals: {right: 6}
