# Results compiled by openfootball and Mart Jürisoo (martj42).
name: World Cup 2014
competition: FIFA World Cup
hosts: [Brazil]
format: [rules-fifa-1998, bracket-32-teams]
groups:
  A: [Brazil, Croatia, Mexico, Cameroon]
  B: [Spain, Netherlands, Chile, Australia]
  C: [Colombia, Greece, Ivory Coast, Japan]
  D: [Uruguay, Costa Rica, England, Italy]
  E: [Switzerland, Ecuador, France, Honduras]
  F: [Argentina, Bosnia and Herzegovina, Iran, Nigeria]
  G: [Germany, Portugal, Ghana, United States]
  H: [Belgium, Algeria, Russia, South Korea]
matches:
  - {date: 2014-06-12, teams: Brazil v Croatia, score: 3-1}
  - {date: 2014-06-13, teams: Mexico v Cameroon, score: 1-0}
  - {date: 2014-06-13, teams: Spain v Netherlands, score: 1-5}
  - {date: 2014-06-13, teams: Chile v Australia, score: 3-1}
  - {date: 2014-06-14, teams: Colombia v Greece, score: 3-0}
  - {date: 2014-06-14, teams: Ivory Coast v Japan, score: 2-1}
  - {date: 2014-06-14, teams: Uruguay v Costa Rica, score: 1-3}
  - {date: 2014-06-14, teams: England v Italy, score: 1-2}
  - {date: 2014-06-15, teams: Switzerland v Ecuador, score: 2-1}
  - {date: 2014-06-15, teams: France v Honduras, score: 3-0}
  - {date: 2014-06-15, teams: Argentina v Bosnia and Herzegovina, score: 2-1}
  - {date: 2014-06-16, teams: Iran v Nigeria, score: 0-0}
  - {date: 2014-06-16, teams: Germany v Portugal, score: 4-0}
  - {date: 2014-06-16, teams: Ghana v United States, score: 1-2}
  - {date: 2014-06-17, teams: Belgium v Algeria, score: 2-1}
  - {date: 2014-06-17, teams: Russia v South Korea, score: 1-1}
  - {date: 2014-06-17, teams: Brazil v Mexico, score: 0-0}
  - {date: 2014-06-18, teams: Cameroon v Croatia, score: 0-4}
  - {date: 2014-06-18, teams: Spain v Chile, score: 0-2}
  - {date: 2014-06-18, teams: Australia v Netherlands, score: 2-3}
  - {date: 2014-06-19, teams: Colombia v Ivory Coast, score: 2-1}
  - {date: 2014-06-19, teams: Japan v Greece, score: 0-0}
  - {date: 2014-06-19, teams: Uruguay v England, score: 2-1}
  - {date: 2014-06-20, teams: Italy v Costa Rica, score: 0-1}
  - {date: 2014-06-20, teams: Switzerland v France, score: 2-5}
  - {date: 2014-06-20, teams: Honduras v Ecuador, score: 1-2}
  - {date: 2014-06-21, teams: Argentina v Iran, score: 1-0}
  - {date: 2014-06-21, teams: Nigeria v Bosnia and Herzegovina, score: 1-0}
  - {date: 2014-06-21, teams: Germany v Ghana, score: 2-2}
  - {date: 2014-06-22, teams: United States v Portugal, score: 2-2}
  - {date: 2014-06-22, teams: Belgium v Russia, score: 1-0}
  - {date: 2014-06-22, teams: South Korea v Algeria, score: 2-4}
  - {date: 2014-06-23, teams: Cameroon v Brazil, score: 1-4}
  - {date: 2014-06-23, teams: Croatia v Mexico, score: 1-3}
  - {date: 2014-06-23, teams: Australia v Spain, score: 0-3}
  - {date: 2014-06-23, teams: Netherlands v Chile, score: 2-0}
  - {date: 2014-06-24, teams: Japan v Colombia, score: 1-4}
  - {date: 2014-06-24, teams: Greece v Ivory Coast, score: 2-1}
  - {date: 2014-06-24, teams: Italy v Uruguay, score: 0-1}
  - {date: 2014-06-24, teams: Costa Rica v England, score: 0-0}
  - {date: 2014-06-25, teams: Honduras v Switzerland, score: 0-3}
  - {date: 2014-06-25, teams: Ecuador v France, score: 0-0}
  - {date: 2014-06-25, teams: Nigeria v Argentina, score: 2-3}
  - {date: 2014-06-25, teams: Bosnia and Herzegovina v Iran, score: 3-1}
  - {date: 2014-06-26, teams: United States v Germany, score: 0-1}
  - {date: 2014-06-26, teams: Portugal v Ghana, score: 2-1}
  - {date: 2014-06-26, teams: South Korea v Belgium, score: 0-1}
  - {date: 2014-06-26, teams: Algeria v Russia, score: 1-1}
  - {match: 49, date: 2014-06-28, teams: Brazil v Chile, score: 1-1, extra_time: 1-1, penalties: 3-2}
  - {match: 50, date: 2014-06-28, teams: Colombia v Uruguay, score: 2-0}
  - {match: 51, date: 2014-06-29, teams: Netherlands v Mexico, score: 2-1}
  - {match: 52, date: 2014-06-29, teams: Costa Rica v Greece, score: 1-1, extra_time: 1-1, penalties: 5-3}
  - {match: 53, date: 2014-06-30, teams: France v Nigeria, score: 2-0}
  - {match: 54, date: 2014-06-30, teams: Germany v Algeria, score: 0-0, extra_time: 2-1}
  - {match: 55, date: 2014-07-01, teams: Argentina v Switzerland, score: 0-0, extra_time: 1-0}
  - {match: 56, date: 2014-07-01, teams: Belgium v United States, score: 0-0, extra_time: 2-1}
  - {match: 57, date: 2014-07-04, teams: Brazil v Colombia, score: 2-1}
  - {match: 58, date: 2014-07-04, teams: France v Germany, score: 0-1}
  - {match: 59, date: 2014-07-05, teams: Netherlands v Costa Rica, score: 0-0, extra_time: 0-0, penalties: 4-3}
  - {match: 60, date: 2014-07-05, teams: Argentina v Belgium, score: 1-0}
  - {match: 61, date: 2014-07-08, teams: Brazil v Germany, score: 1-7}
  - {match: 62, date: 2014-07-09, teams: Netherlands v Argentina, score: 0-0, extra_time: 0-0, penalties: 2-4}
  - {match: 63, date: 2014-07-12, teams: Brazil v Netherlands, score: 0-3}
  - {match: 64, date: 2014-07-13, teams: Germany v Argentina, score: 0-0, extra_time: 1-0}
answers:
  top_scorer: {right: [James Rodríguez]}
  top_scorer_goals: {right: 6}
