# Results compiled by Mart Jürisoo (martj42).
name: Women's World Cup 2023
competition: FIFA World Cup
women: true
hosts: [Australia, New Zealand]
format: [rules-fifa-2018]
groups:
  A: [New Zealand, Norway, Philippines, Switzerland]
  B: [Australia, Republic of Ireland, Nigeria, Canada]
  C: [Spain, Costa Rica, Zambia, Japan]
  D: [England, Haiti, Denmark, China PR]
  E: [United States, Vietnam, Netherlands, Portugal]
  F: [France, Jamaica, Brazil, Panama]
  G: [Sweden, South Africa, Italy, Argentina]
  H: [Germany, Morocco, Colombia, South Korea]
bracket:
  round_of_16:
    49: 1A v 2C
    50: 1C v 2A
    51: 1E v 2G
    52: 1G v 2E
    53: 1D v 2B
    54: 1B v 2D
    55: 1H v 2F
    56: 1F v 2H
  quarter_final:
    57: W49 v W51
    58: W50 v W52
    59: W54 v W56
    60: W53 v W55
  semi_final:
    61: W57 v W58
    62: W59 v W60
  third_place:
    63: L62 v L61
  final:
    64: W61 v W62
matches:
  - {date: 2023-07-20, teams: New Zealand v Norway, venue: New Zealand, score: 1-0}
  - {date: 2023-07-20, teams: Australia v Republic of Ireland, venue: Australia, score: 1-0}
  - {date: 2023-07-21, teams: Philippines v Switzerland, venue: New Zealand, score: 0-2}
  - {date: 2023-07-21, teams: Nigeria v Canada, venue: Australia, score: 0-0}
  - {date: 2023-07-21, teams: Spain v Costa Rica, venue: New Zealand, score: 3-0}
  - {date: 2023-07-22, teams: Zambia v Japan, venue: New Zealand, score: 0-5}
  - {date: 2023-07-22, teams: England v Haiti, venue: Australia, score: 1-0}
  - {date: 2023-07-22, teams: Denmark v China PR, venue: Australia, score: 1-0}
  - {date: 2023-07-22, teams: United States v Vietnam, venue: New Zealand, score: 3-0}
  - {date: 2023-07-23, teams: Netherlands v Portugal, venue: New Zealand, score: 1-0}
  - {date: 2023-07-23, teams: France v Jamaica, venue: Australia, score: 0-0}
  - {date: 2023-07-23, teams: Sweden v South Africa, venue: New Zealand, score: 2-1}
  - {date: 2023-07-24, teams: Brazil v Panama, venue: Australia, score: 4-0}
  - {date: 2023-07-24, teams: Italy v Argentina, venue: New Zealand, score: 1-0}
  - {date: 2023-07-24, teams: Germany v Morocco, venue: Australia, score: 6-0}
  - {date: 2023-07-25, teams: New Zealand v Philippines, venue: New Zealand, score: 0-1}
  - {date: 2023-07-25, teams: Switzerland v Norway, venue: New Zealand, score: 0-0}
  - {date: 2023-07-25, teams: Colombia v South Korea, venue: Australia, score: 2-0}
  - {date: 2023-07-26, teams: Canada v Republic of Ireland, venue: Australia, score: 2-1}
  - {date: 2023-07-26, teams: Japan v Costa Rica, venue: New Zealand, score: 2-0}
  - {date: 2023-07-26, teams: Spain v Zambia, venue: New Zealand, score: 5-0}
  - {date: 2023-07-27, teams: Australia v Nigeria, venue: Australia, score: 2-3}
  - {date: 2023-07-27, teams: United States v Netherlands, venue: New Zealand, score: 1-1}
  - {date: 2023-07-27, teams: Portugal v Vietnam, venue: New Zealand, score: 2-0}
  - {date: 2023-07-28, teams: England v Denmark, venue: Australia, score: 1-0}
  - {date: 2023-07-28, teams: China PR v Haiti, venue: Australia, score: 1-0}
  - {date: 2023-07-28, teams: Argentina v South Africa, venue: New Zealand, score: 2-2}
  - {date: 2023-07-29, teams: France v Brazil, venue: Australia, score: 2-1}
  - {date: 2023-07-29, teams: Panama v Jamaica, venue: Australia, score: 0-1}
  - {date: 2023-07-29, teams: Sweden v Italy, venue: New Zealand, score: 5-0}
  - {date: 2023-07-30, teams: New Zealand v Switzerland, venue: New Zealand, score: 0-0}
  - {date: 2023-07-30, teams: Norway v Philippines, venue: New Zealand, score: 6-0}
  - {date: 2023-07-30, teams: South Korea v Morocco, venue: Australia, score: 0-1}
  - {date: 2023-07-30, teams: Germany v Colombia, venue: Australia, score: 1-2}
  - {date: 2023-07-31, teams: Australia v Canada, venue: Australia, score: 4-0}
  - {date: 2023-07-31, teams: Republic of Ireland v Nigeria, venue: Australia, score: 0-0}
  - {date: 2023-07-31, teams: Japan v Spain, venue: New Zealand, score: 4-0}
  - {date: 2023-07-31, teams: Costa Rica v Zambia, venue: New Zealand, score: 1-3}
  - {date: 2023-08-01, teams: China PR v England, venue: Australia, score: 1-6}
  - {date: 2023-08-01, teams: Haiti v Denmark, venue: Australia, score: 0-2}
  - {date: 2023-08-01, teams: Portugal v United States, venue: New Zealand, score: 0-0}
  - {date: 2023-08-01, teams: Vietnam v Netherlands, venue: New Zealand, score: 0-7}
  - {date: 2023-08-02, teams: Panama v France, venue: Australia, score: 3-6}
  - {date: 2023-08-02, teams: Jamaica v Brazil, venue: Australia, score: 0-0}
  - {date: 2023-08-02, teams: Argentina v Sweden, venue: New Zealand, score: 0-2}
  - {date: 2023-08-02, teams: South Africa v Italy, venue: New Zealand, score: 3-2}
  - {date: 2023-08-03, teams: South Korea v Germany, venue: Australia, score: 1-1}
  - {date: 2023-08-03, teams: Morocco v Colombia, venue: Australia, score: 1-0}
  - {match: 49, date: 2023-08-05, teams: Switzerland v Spain, venue: New Zealand, score: 1-5}
  - {match: 50, date: 2023-08-05, teams: Japan v Norway, venue: New Zealand, score: 3-1}
  - {match: 51, date: 2023-08-06, teams: Netherlands v South Africa, venue: Australia, score: 2-0}
  - {match: 52, date: 2023-08-06, teams: Sweden v United States, venue: Australia, score: 0-0, extra_time: 0-0, penalties: 5-4}
  - {match: 53, date: 2023-08-07, teams: England v Nigeria, venue: Australia, score: 0-0, extra_time: 0-0, penalties: 4-2}
  - {match: 54, date: 2023-08-07, teams: Australia v Denmark, venue: Australia, score: 2-0}
  - {match: 55, date: 2023-08-08, teams: Colombia v Jamaica, venue: Australia, score: 1-0}
  - {match: 56, date: 2023-08-08, teams: France v Morocco, venue: Australia, score: 4-0}
  - {match: 57, date: 2023-08-11, teams: Spain v Netherlands, venue: New Zealand, score: 1-1, extra_time: 2-1}
  - {match: 58, date: 2023-08-11, teams: Japan v Sweden, venue: New Zealand, score: 1-2}
  - {match: 59, date: 2023-08-12, teams: Australia v France, venue: Australia, score: 0-0, extra_time: 0-0, penalties: 7-6}
  - {match: 60, date: 2023-08-12, teams: England v Colombia, venue: Australia, score: 2-1}
  - {match: 61, date: 2023-08-15, teams: Spain v Sweden, venue: New Zealand, score: 2-1}
  - {match: 62, date: 2023-08-16, teams: Australia v England, venue: Australia, score: 1-3}
  - {match: 63, date: 2023-08-19, teams: Australia v Sweden, venue: Australia, score: 0-2}
  - {match: 64, date: 2023-08-20, teams: Spain v England, venue: Australia, score: 1-0}
answers:
  top_scorer: {right: [Hinata Miyazawa]}
  top_scorer_goals: {right: 5}
