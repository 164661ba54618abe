# Results compiled by openfootball and Mart Jürisoo (martj42).
name: World Cup 2010
competition: FIFA World Cup
hosts: [South Africa]
format: [rules-fifa-1998]
groups:
  A: [South Africa, Mexico, Uruguay, France]
  B: [Argentina, Nigeria, South Korea, Greece]
  C: [England, United States, Algeria, Slovenia]
  D: [Germany, Australia, Serbia, Ghana]
  E: [Netherlands, Denmark, Japan, Cameroon]
  F: [Italy, Paraguay, New Zealand, Slovakia]
  G: [Ivory Coast, Portugal, Brazil, North Korea]
  H: [Honduras, Chile, Spain, Switzerland]
bracket:
  round_of_16:
    49: 1A v 2B
    50: 1C v 2D
    51: 1D v 2C
    52: 1B v 2A
    53: 1E v 2F
    54: 1G v 2H
    55: 1F v 2E
    56: 1H v 2G
  quarter_final:
    57: W53 v W54
    58: W49 v W50
    59: W52 v W51
    60: W55 v W56
  semi_final:
    61: W58 v W57
    62: W59 v W60
  third_place:
    63: L61 v L62
  final:
    64: W61 v W62
matches:
  - {date: 2010-06-11, teams: South Africa v Mexico, score: 1-1}
  - {date: 2010-06-11, teams: Uruguay v France, score: 0-0}
  - {date: 2010-06-12, teams: Argentina v Nigeria, score: 1-0}
  - {date: 2010-06-12, teams: South Korea v Greece, score: 2-0}
  - {date: 2010-06-12, teams: England v United States, score: 1-1}
  - {date: 2010-06-13, teams: Algeria v Slovenia, score: 0-1}
  - {date: 2010-06-13, teams: Germany v Australia, score: 4-0}
  - {date: 2010-06-13, teams: Serbia v Ghana, score: 0-1}
  - {date: 2010-06-14, teams: Netherlands v Denmark, score: 2-0}
  - {date: 2010-06-14, teams: Japan v Cameroon, score: 1-0}
  - {date: 2010-06-14, teams: Italy v Paraguay, score: 1-1}
  - {date: 2010-06-15, teams: New Zealand v Slovakia, score: 1-1}
  - {date: 2010-06-15, teams: Ivory Coast v Portugal, score: 0-0}
  - {date: 2010-06-15, teams: Brazil v North Korea, score: 2-1}
  - {date: 2010-06-16, teams: Honduras v Chile, score: 0-1}
  - {date: 2010-06-16, teams: Spain v Switzerland, score: 0-1}
  - {date: 2010-06-16, teams: South Africa v Uruguay, score: 0-3}
  - {date: 2010-06-17, teams: France v Mexico, score: 0-2}
  - {date: 2010-06-17, teams: Greece v Nigeria, score: 2-1}
  - {date: 2010-06-17, teams: Argentina v South Korea, score: 4-1}
  - {date: 2010-06-18, teams: Germany v Serbia, score: 0-1}
  - {date: 2010-06-18, teams: Slovenia v United States, score: 2-2}
  - {date: 2010-06-18, teams: England v Algeria, score: 0-0}
  - {date: 2010-06-19, teams: Ghana v Australia, score: 1-1}
  - {date: 2010-06-19, teams: Netherlands v Japan, score: 1-0}
  - {date: 2010-06-19, teams: Cameroon v Denmark, score: 1-2}
  - {date: 2010-06-20, teams: Slovakia v Paraguay, score: 0-2}
  - {date: 2010-06-20, teams: Italy v New Zealand, score: 1-1}
  - {date: 2010-06-20, teams: Brazil v Ivory Coast, score: 3-1}
  - {date: 2010-06-21, teams: Portugal v North Korea, score: 7-0}
  - {date: 2010-06-21, teams: Chile v Switzerland, score: 1-0}
  - {date: 2010-06-21, teams: Spain v Honduras, score: 2-0}
  - {date: 2010-06-22, teams: Mexico v Uruguay, score: 0-1}
  - {date: 2010-06-22, teams: France v South Africa, score: 1-2}
  - {date: 2010-06-22, teams: Nigeria v South Korea, score: 2-2}
  - {date: 2010-06-22, teams: Greece v Argentina, score: 0-2}
  - {date: 2010-06-23, teams: Slovenia v England, score: 0-1}
  - {date: 2010-06-23, teams: United States v Algeria, score: 1-0}
  - {date: 2010-06-23, teams: Ghana v Germany, score: 0-1}
  - {date: 2010-06-23, teams: Australia v Serbia, score: 2-1}
  - {date: 2010-06-24, teams: Slovakia v Italy, score: 3-2}
  - {date: 2010-06-24, teams: Paraguay v New Zealand, score: 0-0}
  - {date: 2010-06-24, teams: Denmark v Japan, score: 1-3}
  - {date: 2010-06-24, teams: Cameroon v Netherlands, score: 1-2}
  - {date: 2010-06-25, teams: Portugal v Brazil, score: 0-0}
  - {date: 2010-06-25, teams: North Korea v Ivory Coast, score: 0-3}
  - {date: 2010-06-25, teams: Chile v Spain, score: 1-2}
  - {date: 2010-06-25, teams: Switzerland v Honduras, score: 0-0}
  - {match: 49, date: 2010-06-26, teams: Uruguay v South Korea, score: 2-1}
  - {match: 50, date: 2010-06-26, teams: United States v Ghana, score: 1-1, extra_time: 1-2}
  - {match: 51, date: 2010-06-27, teams: Germany v England, score: 4-1}
  - {match: 52, date: 2010-06-27, teams: Argentina v Mexico, score: 3-1}
  - {match: 53, date: 2010-06-28, teams: Netherlands v Slovakia, score: 2-1}
  - {match: 54, date: 2010-06-28, teams: Brazil v Chile, score: 3-0}
  - {match: 55, date: 2010-06-29, teams: Paraguay v Japan, score: 0-0, extra_time: 0-0, penalties: 5-3}
  - {match: 56, date: 2010-06-29, teams: Spain v Portugal, score: 1-0}
  - {match: 57, date: 2010-07-02, teams: Netherlands v Brazil, score: 2-1}
  - {match: 58, date: 2010-07-02, teams: Uruguay v Ghana, score: 1-1, extra_time: 1-1, penalties: 4-2}
  - {match: 59, date: 2010-07-03, teams: Argentina v Germany, score: 0-4}
  - {match: 60, date: 2010-07-03, teams: Paraguay v Spain, score: 0-1}
  - {match: 61, date: 2010-07-06, teams: Uruguay v Netherlands, score: 2-3}
  - {match: 62, date: 2010-07-07, teams: Germany v Spain, score: 0-1}
  - {match: 63, date: 2010-07-10, teams: Uruguay v Germany, score: 2-3}
  - {match: 64, date: 2010-07-11, teams: Netherlands v Spain, score: 0-0, extra_time: 0-1}
answers:
  top_scorer: {right: [Thomas Müller, Diego Forlán, Wesley Sneijder, David Villa]}
  top_scorer_goals: {right: 5}
