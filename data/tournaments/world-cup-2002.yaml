# Results compiled by openfootball and Mart Jürisoo (martj42).
name: World Cup 2002
competition: FIFA World Cup
hosts: [South Korea, Japan]
format: [rules-fifa-1998]
assumed:
  - Extra time is simulated in full, though a golden goal ended it.
groups:
  A: [France, Senegal, Uruguay, Denmark]
  B: [Paraguay, South Africa, Spain, Slovenia]
  C: [Brazil, Turkey, China, Costa Rica]
  D: [South Korea, Poland, United States, Portugal]
  E: [Republic of Ireland, Cameroon, Germany, Saudi Arabia]
  F: [England, Sweden, Argentina, Nigeria]
  G: [Croatia, Mexico, Italy, Ecuador]
  H: [Japan, Belgium, Russia, Tunisia]
bracket:
  round_of_16:
    49: 1E v 2B
    50: 1A v 2F
    51: 1F v 2A
    52: 1B v 2E
    53: 1G v 2D
    54: 1C v 2H
    55: 1H v 2C
    56: 1D v 2G
  quarter_final:
    57: W50 v W54
    58: W49 v W53
    59: W52 v W56
    60: W51 v W55
  semi_final:
    61: W58 v W59
    62: W57 v W60
  third_place:
    63: L61 v L62
  final:
    64: W61 v W62
matches:
  - {date: 2002-05-31, teams: France v Senegal, venue: South Korea, score: 0-1}
  - {date: 2002-06-01, teams: Republic of Ireland v Cameroon, venue: Japan, score: 1-1}
  - {date: 2002-06-01, teams: Uruguay v Denmark, venue: South Korea, score: 1-2}
  - {date: 2002-06-01, teams: Germany v Saudi Arabia, venue: Japan, score: 8-0}
  - {date: 2002-06-02, teams: England v Sweden, venue: Japan, score: 1-1}
  - {date: 2002-06-02, teams: Paraguay v South Africa, venue: South Korea, score: 2-2}
  - {date: 2002-06-02, teams: Argentina v Nigeria, venue: Japan, score: 1-0}
  - {date: 2002-06-02, teams: Spain v Slovenia, venue: South Korea, score: 3-1}
  - {date: 2002-06-03, teams: Croatia v Mexico, venue: Japan, score: 0-1}
  - {date: 2002-06-03, teams: Brazil v Turkey, venue: South Korea, score: 2-1}
  - {date: 2002-06-03, teams: Italy v Ecuador, venue: Japan, score: 2-0}
  - {date: 2002-06-04, teams: China v Costa Rica, venue: South Korea, score: 0-2}
  - {date: 2002-06-04, teams: Japan v Belgium, venue: Japan, score: 2-2}
  - {date: 2002-06-04, teams: South Korea v Poland, venue: South Korea, score: 2-0}
  - {date: 2002-06-05, teams: Russia v Tunisia, venue: Japan, score: 2-0}
  - {date: 2002-06-05, teams: United States v Portugal, venue: South Korea, score: 3-2}
  - {date: 2002-06-05, teams: Germany v Republic of Ireland, venue: Japan, score: 1-1}
  - {date: 2002-06-06, teams: France v Uruguay, venue: South Korea, score: 0-0}
  - {date: 2002-06-06, teams: Cameroon v Saudi Arabia, venue: Japan, score: 1-0}
  - {date: 2002-06-06, teams: Denmark v Senegal, venue: South Korea, score: 1-1}
  - {date: 2002-06-07, teams: Sweden v Nigeria, venue: Japan, score: 2-1}
  - {date: 2002-06-07, teams: Spain v Paraguay, venue: South Korea, score: 3-1}
  - {date: 2002-06-07, teams: Argentina v England, venue: Japan, score: 0-1}
  - {date: 2002-06-08, teams: South Africa v Slovenia, venue: South Korea, score: 1-0}
  - {date: 2002-06-08, teams: Italy v Croatia, venue: Japan, score: 1-2}
  - {date: 2002-06-08, teams: Brazil v China, venue: South Korea, score: 4-0}
  - {date: 2002-06-09, teams: Mexico v Ecuador, venue: Japan, score: 2-1}
  - {date: 2002-06-09, teams: Costa Rica v Turkey, venue: South Korea, score: 1-1}
  - {date: 2002-06-09, teams: Japan v Russia, venue: Japan, score: 1-0}
  - {date: 2002-06-10, teams: South Korea v United States, venue: South Korea, score: 1-1}
  - {date: 2002-06-10, teams: Tunisia v Belgium, venue: Japan, score: 1-1}
  - {date: 2002-06-10, teams: Portugal v Poland, venue: South Korea, score: 4-0}
  - {date: 2002-06-11, teams: Denmark v France, venue: South Korea, score: 2-0}
  - {date: 2002-06-11, teams: Senegal v Uruguay, venue: South Korea, score: 3-3}
  - {date: 2002-06-11, teams: Cameroon v Germany, venue: Japan, score: 0-2}
  - {date: 2002-06-11, teams: Saudi Arabia v Republic of Ireland, venue: Japan, score: 0-3}
  - {date: 2002-06-12, teams: Sweden v Argentina, venue: Japan, score: 1-1}
  - {date: 2002-06-12, teams: Nigeria v England, venue: Japan, score: 0-0}
  - {date: 2002-06-12, teams: South Africa v Spain, venue: South Korea, score: 2-3}
  - {date: 2002-06-12, teams: Slovenia v Paraguay, venue: South Korea, score: 1-3}
  - {date: 2002-06-13, teams: Costa Rica v Brazil, venue: South Korea, score: 2-5}
  - {date: 2002-06-13, teams: Turkey v China, venue: South Korea, score: 3-0}
  - {date: 2002-06-13, teams: Mexico v Italy, venue: Japan, score: 1-1}
  - {date: 2002-06-13, teams: Ecuador v Croatia, venue: Japan, score: 1-0}
  - {date: 2002-06-14, teams: Tunisia v Japan, venue: Japan, score: 0-2}
  - {date: 2002-06-14, teams: Belgium v Russia, venue: Japan, score: 3-2}
  - {date: 2002-06-14, teams: Portugal v South Korea, venue: South Korea, score: 0-1}
  - {date: 2002-06-14, teams: Poland v United States, venue: South Korea, score: 3-1}
  - {match: 49, date: 2002-06-15, teams: Germany v Paraguay, venue: South Korea, score: 1-0}
  - {match: 50, date: 2002-06-15, teams: Denmark v England, venue: Japan, score: 0-3}
  - {match: 51, date: 2002-06-16, teams: Sweden v Senegal, venue: Japan, score: 1-1, extra_time: 1-2}
  - {match: 52, date: 2002-06-16, teams: Spain v Republic of Ireland, venue: South Korea, score: 1-1, extra_time: 1-1, penalties: 3-2}
  - {match: 53, date: 2002-06-17, teams: Mexico v United States, venue: South Korea, score: 0-2}
  - {match: 54, date: 2002-06-17, teams: Brazil v Belgium, venue: Japan, score: 2-0}
  - {match: 55, date: 2002-06-18, teams: Japan v Turkey, venue: Japan, score: 0-1}
  - {match: 56, date: 2002-06-18, teams: South Korea v Italy, venue: South Korea, score: 1-1, extra_time: 2-1}
  - {match: 57, date: 2002-06-21, teams: England v Brazil, venue: Japan, score: 1-2}
  - {match: 58, date: 2002-06-21, teams: Germany v United States, venue: South Korea, score: 1-0}
  - {match: 59, date: 2002-06-22, teams: Spain v South Korea, venue: South Korea, score: 0-0, extra_time: 0-0, penalties: 3-5}
  - {match: 60, date: 2002-06-22, teams: Senegal v Turkey, venue: Japan, score: 0-0, extra_time: 0-1}
  - {match: 61, date: 2002-06-25, teams: Germany v South Korea, venue: South Korea, score: 1-0}
  - {match: 62, date: 2002-06-26, teams: Brazil v Turkey, venue: Japan, score: 1-0}
  - {match: 63, date: 2002-06-29, teams: South Korea v Turkey, venue: South Korea, score: 2-3}
  - {match: 64, date: 2002-06-30, teams: Germany v Brazil, venue: Japan, score: 0-2}
answers:
  top_scorer: {right: [Ronaldo]}
  top_scorer_goals: {right: 8}
