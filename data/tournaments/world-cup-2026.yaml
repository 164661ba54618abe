# Results compiled by openfootball and Mart Jürisoo (martj42).
name: World Cup 2026
competition: FIFA World Cup
hosts: [United States, Mexico, Canada]
format: [rules-fifa-2026, thirds-48-teams]
groups:
  A: [Mexico, South Africa, South Korea, Czech Republic]
  B: [Canada, Bosnia and Herzegovina, Qatar, Switzerland]
  C: [Brazil, Morocco, Haiti, Scotland]
  D: [United States, Paraguay, Australia, Turkey]
  E: [Germany, Curaçao, Ivory Coast, Ecuador]
  F: [Netherlands, Japan, Sweden, Tunisia]
  G: [Belgium, Egypt, Iran, New Zealand]
  H: [Spain, Cape Verde, Saudi Arabia, Uruguay]
  I: [France, Senegal, Iraq, Norway]
  J: [Argentina, Algeria, Austria, Jordan]
  K: [Portugal, DR Congo, Uzbekistan, Colombia]
  L: [England, Croatia, Ghana, Panama]
bracket:
  round_of_32:
    73: 2A v 2B
    74: 1E v 3ABCDF
    75: 1F v 2C
    76: 1C v 2F
    77: 1I v 3CDFGH
    78: 2E v 2I
    79: 1A v 3CEFHI
    80: 1L v 3EHIJK
    81: 1D v 3BEFIJ
    82: 1G v 3AEHIJ
    83: 2K v 2L
    84: 1H v 2J
    85: 1B v 3EFGIJ
    86: 1J v 2H
    87: 1K v 3DEIJL
    88: 2D v 2G
  round_of_16:
    89: W74 v W77
    90: W73 v W75
    91: W76 v W78
    92: W79 v W80
    93: W83 v W84
    94: W81 v W82
    95: W86 v W88
    96: W85 v W87
  quarter_final:
    97: W89 v W90
    98: W93 v W94
    99: W91 v W92
    100: W95 v W96
  semi_final:
    101: W97 v W98
    102: W99 v W100
  third_place:
    103: L101 v L102
  final:
    104: W101 v W102
matches:
  - {date: 2026-06-11, teams: Mexico v South Africa, venue: Mexico, score: 2-0}
  - {date: 2026-06-11, teams: South Korea v Czech Republic, venue: Mexico, score: 2-1}
  - {date: 2026-06-12, teams: Canada v Bosnia and Herzegovina, venue: Canada, score: 1-1}
  - {date: 2026-06-12, teams: United States v Paraguay, venue: United States, score: 4-1}
  - {date: 2026-06-13, teams: Qatar v Switzerland, venue: United States, score: 1-1}
  - {date: 2026-06-13, teams: Brazil v Morocco, venue: United States, score: 1-1}
  - {date: 2026-06-13, teams: Haiti v Scotland, venue: United States, score: 0-1}
  - {date: 2026-06-13, teams: Australia v Turkey, venue: Canada, score: 2-0}
  - {date: 2026-06-14, teams: Germany v Curaçao, venue: United States, score: 7-1}
  - {date: 2026-06-14, teams: Ivory Coast v Ecuador, venue: United States, score: 1-0}
  - {date: 2026-06-14, teams: Netherlands v Japan, venue: United States, score: 2-2}
  - {date: 2026-06-14, teams: Sweden v Tunisia, venue: Mexico, score: 5-1}
  - {date: 2026-06-15, teams: Belgium v Egypt, venue: United States, score: 1-1}
  - {date: 2026-06-15, teams: Iran v New Zealand, venue: United States, score: 2-2}
  - {date: 2026-06-15, teams: Spain v Cape Verde, venue: United States, score: 0-0}
  - {date: 2026-06-15, teams: Saudi Arabia v Uruguay, venue: United States, score: 1-1}
  - {date: 2026-06-16, teams: France v Senegal, venue: United States, score: 3-1}
  - {date: 2026-06-16, teams: Iraq v Norway, venue: United States, score: 1-4}
  - {date: 2026-06-16, teams: Argentina v Algeria, venue: United States, score: 3-0}
  - {date: 2026-06-16, teams: Austria v Jordan, venue: United States, score: 3-1}
  - {date: 2026-06-17, teams: Portugal v DR Congo, venue: United States, score: 1-1}
  - {date: 2026-06-17, teams: Uzbekistan v Colombia, venue: Mexico, score: 1-3}
  - {date: 2026-06-17, teams: England v Croatia, venue: United States, score: 4-2}
  - {date: 2026-06-17, teams: Ghana v Panama, venue: Canada, score: 1-0}
  - {date: 2026-06-18, teams: Czech Republic v South Africa, venue: United States, score: 1-1}
  - {date: 2026-06-18, teams: Mexico v South Korea, venue: Mexico, score: 1-0}
  - {date: 2026-06-18, teams: Switzerland v Bosnia and Herzegovina, venue: United States, score: 4-1}
  - {date: 2026-06-18, teams: Canada v Qatar, venue: Canada, score: 6-0}
  - {date: 2026-06-19, teams: Scotland v Morocco, venue: United States, score: 0-1}
  - {date: 2026-06-19, teams: Brazil v Haiti, venue: United States, score: 3-0}
  - {date: 2026-06-19, teams: United States v Australia, venue: United States, score: 2-0}
  - {date: 2026-06-19, teams: Turkey v Paraguay, venue: United States, score: 0-1}
  - {date: 2026-06-20, teams: Germany v Ivory Coast, venue: Canada, score: 2-1}
  - {date: 2026-06-20, teams: Ecuador v Curaçao, venue: United States, score: 0-0}
  - {date: 2026-06-20, teams: Netherlands v Sweden, venue: United States, score: 5-1}
  - {date: 2026-06-20, teams: Tunisia v Japan, venue: Mexico, score: 0-4}
  - {date: 2026-06-21, teams: Belgium v Iran, venue: United States, score: 0-0}
  - {date: 2026-06-21, teams: New Zealand v Egypt, venue: Canada, score: 1-3}
  - {date: 2026-06-21, teams: Spain v Saudi Arabia, venue: United States, score: 4-0}
  - {date: 2026-06-21, teams: Uruguay v Cape Verde, venue: United States, score: 2-2}
  - {date: 2026-06-22, teams: France v Iraq, venue: United States, score: 3-0}
  - {date: 2026-06-22, teams: Norway v Senegal, venue: United States, score: 3-2}
  - {date: 2026-06-22, teams: Argentina v Austria, venue: United States, score: 2-0}
  - {date: 2026-06-22, teams: Jordan v Algeria, venue: United States, score: 1-2}
  - {date: 2026-06-23, teams: Portugal v Uzbekistan, venue: United States, score: 5-0}
  - {date: 2026-06-23, teams: Colombia v DR Congo, venue: Mexico, score: 1-0}
  - {date: 2026-06-23, teams: England v Ghana, venue: United States, score: 0-0}
  - {date: 2026-06-23, teams: Panama v Croatia, venue: Canada, score: 0-1}
  - {date: 2026-06-24, teams: Czech Republic v Mexico, venue: Mexico, score: 0-3}
  - {date: 2026-06-24, teams: South Africa v South Korea, venue: Mexico, score: 1-0}
  - {date: 2026-06-24, teams: Switzerland v Canada, venue: Canada, score: 2-1}
  - {date: 2026-06-24, teams: Bosnia and Herzegovina v Qatar, venue: United States, score: 3-1}
  - {date: 2026-06-24, teams: Scotland v Brazil, venue: United States, score: 0-3}
  - {date: 2026-06-24, teams: Morocco v Haiti, venue: United States, score: 4-2}
  - {date: 2026-06-25, teams: Turkey v United States, venue: United States, score: 3-2}
  - {date: 2026-06-25, teams: Paraguay v Australia, venue: United States, score: 0-0}
  - {date: 2026-06-25, teams: Curaçao v Ivory Coast, venue: United States, score: 0-2}
  - {date: 2026-06-25, teams: Ecuador v Germany, venue: United States, score: 2-1}
  - {date: 2026-06-25, teams: Japan v Sweden, venue: United States, score: 1-1}
  - {date: 2026-06-25, teams: Tunisia v Netherlands, venue: United States, score: 1-3}
  - {date: 2026-06-26, teams: Egypt v Iran, venue: United States, score: 1-1}
  - {date: 2026-06-26, teams: New Zealand v Belgium, venue: Canada, score: 1-5}
  - {date: 2026-06-26, teams: Cape Verde v Saudi Arabia, venue: United States, score: 0-0}
  - {date: 2026-06-26, teams: Uruguay v Spain, venue: Mexico, score: 0-1}
  - {date: 2026-06-26, teams: Norway v France, venue: United States, score: 1-4}
  - {date: 2026-06-26, teams: Senegal v Iraq, venue: Canada, score: 5-0}
  - {date: 2026-06-27, teams: Algeria v Austria, venue: United States, score: 3-3}
  - {date: 2026-06-27, teams: Jordan v Argentina, venue: United States, score: 1-3}
  - {date: 2026-06-27, teams: Colombia v Portugal, venue: United States, score: 0-0}
  - {date: 2026-06-27, teams: DR Congo v Uzbekistan, venue: United States, score: 3-1}
  - {date: 2026-06-27, teams: Panama v England, venue: United States, score: 0-2}
  - {date: 2026-06-27, teams: Croatia v Ghana, venue: United States, score: 2-1}
  - {match: 73, date: 2026-06-28, teams: South Africa v Canada, venue: United States, score: 0-1}
  - {match: 74, date: 2026-06-29, teams: Germany v Paraguay, venue: United States, score: 1-1, extra_time: 1-1, penalties: 3-4}
  - {match: 75, date: 2026-06-29, teams: Netherlands v Morocco, venue: Mexico, score: 1-1, extra_time: 1-1, penalties: 2-3}
  - {match: 76, date: 2026-06-29, teams: Brazil v Japan, venue: United States, score: 2-1}
  - {match: 77, date: 2026-06-30, teams: France v Sweden, venue: United States, score: 3-0}
  - {match: 78, date: 2026-06-30, teams: Ivory Coast v Norway, venue: United States, score: 1-2}
  - {match: 79, date: 2026-06-30, teams: Mexico v Ecuador, venue: Mexico, score: 2-0}
  - {match: 80, date: 2026-07-01, teams: England v DR Congo, venue: United States, score: 2-1}
  - {match: 81, date: 2026-07-01, teams: United States v Bosnia and Herzegovina, venue: United States, score: 2-0}
  - {match: 82, date: 2026-07-01, teams: Belgium v Senegal, venue: United States, score: 2-2, extra_time: 3-2}
  - {match: 83, date: 2026-07-02, teams: Portugal v Croatia, venue: Canada, score: 2-1}
  - {match: 84, date: 2026-07-02, teams: Spain v Austria, venue: United States, score: 3-0}
  - {match: 85, date: 2026-07-02, teams: Switzerland v Algeria, venue: Canada, score: 2-0}
  - {match: 86, date: 2026-07-03, teams: Argentina v Cape Verde, venue: United States, score: 1-1, extra_time: 3-2}
  - {match: 87, date: 2026-07-03, teams: Colombia v Ghana, venue: United States, score: 1-0}
  - {match: 88, date: 2026-07-03, teams: Australia v Egypt, venue: United States, score: 1-1, extra_time: 1-1, penalties: 2-4}
  - {match: 89, date: 2026-07-04, teams: Paraguay v France, venue: United States, score: 0-1}
  - {match: 90, date: 2026-07-04, teams: Canada v Morocco, venue: United States, score: 0-3}
  - {match: 91, date: 2026-07-05, teams: Brazil v Norway, venue: United States, score: 1-2}
  - {match: 92, date: 2026-07-05, teams: Mexico v England, venue: Mexico, score: 2-3}
  - {match: 93, date: 2026-07-06, teams: Portugal v Spain, venue: United States, score: 0-1}
  - {match: 94, date: 2026-07-06, teams: United States v Belgium, venue: United States, score: 1-4}
  - {match: 95, date: 2026-07-07, teams: Argentina v Egypt, venue: United States, score: 3-2}
  - {match: 96, date: 2026-07-07, teams: Switzerland v Colombia, venue: Canada, score: 0-0, extra_time: 0-0, penalties: 4-3}
  - {match: 97, date: 2026-07-09, teams: France v Morocco, venue: United States, score: 2-0}
  - {match: 98, date: 2026-07-10, teams: Spain v Belgium, venue: United States, score: 2-1}
  - {match: 99, date: 2026-07-11, teams: Norway v England, venue: United States, score: 1-1, extra_time: 1-2}
  - {match: 100, date: 2026-07-11, teams: Argentina v Switzerland, venue: United States, score: 1-1, extra_time: 3-1}
  - {match: 101, date: 2026-07-14, teams: France v Spain, venue: United States, score: 0-2}
  - {match: 102, date: 2026-07-15, teams: England v Argentina, venue: United States, score: 1-2}
  - {match: 103, date: 2026-07-18, teams: France v England, venue: United States, score: 4-6}
  - {match: 104, date: 2026-07-19, teams: Spain v Argentina, venue: United States, score: 0-0, extra_time: 1-0}
rulings:
  - {date: 2026-06-27, order: [Ghana, Ecuador], reason: fair play}
answers:
  top_scorer: {right: [Kylian Mbappé]}
  top_scorer_goals: {right: 10}
  best_player: {right: [Rodri], spellings: [Rodrigo Hernández]}
  best_keeper: {right: [Unai Simón]}
