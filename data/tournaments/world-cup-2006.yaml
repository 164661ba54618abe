# Results compiled by openfootball and Mart Jürisoo (martj42).
name: World Cup 2006
competition: FIFA World Cup
hosts: [Germany]
format: [rules-fifa-1998, bracket-32-teams]
groups:
  A: [Germany, Costa Rica, Poland, Ecuador]
  B: [England, Paraguay, Trinidad and Tobago, Sweden]
  C: [Argentina, Ivory Coast, Serbia, Netherlands]
  D: [Mexico, Iran, Angola, Portugal]
  E: [Italy, Ghana, United States, Czech Republic]
  F: [Brazil, Croatia, Australia, Japan]
  G: [France, Switzerland, South Korea, Togo]
  H: [Spain, Ukraine, Tunisia, Saudi Arabia]
matches:
  - {date: 2006-06-09, teams: Germany v Costa Rica, score: 4-2}
  - {date: 2006-06-09, teams: Poland v Ecuador, score: 0-2}
  - {date: 2006-06-10, teams: England v Paraguay, score: 1-0}
  - {date: 2006-06-10, teams: Trinidad and Tobago v Sweden, score: 0-0}
  - {date: 2006-06-10, teams: Argentina v Ivory Coast, score: 2-1}
  - {date: 2006-06-11, teams: Serbia v Netherlands, score: 0-1}
  - {date: 2006-06-11, teams: Mexico v Iran, score: 3-1}
  - {date: 2006-06-11, teams: Angola v Portugal, score: 0-1}
  - {date: 2006-06-12, teams: Italy v Ghana, score: 2-0}
  - {date: 2006-06-12, teams: United States v Czech Republic, score: 0-3}
  - {date: 2006-06-12, teams: Australia v Japan, score: 3-1}
  - {date: 2006-06-13, teams: Brazil v Croatia, score: 1-0}
  - {date: 2006-06-13, teams: France v Switzerland, score: 0-0}
  - {date: 2006-06-13, teams: South Korea v Togo, score: 2-1}
  - {date: 2006-06-14, teams: Spain v Ukraine, score: 4-0}
  - {date: 2006-06-14, teams: Tunisia v Saudi Arabia, score: 2-2}
  - {date: 2006-06-14, teams: Germany v Poland, score: 1-0}
  - {date: 2006-06-15, teams: Ecuador v Costa Rica, score: 3-0}
  - {date: 2006-06-15, teams: England v Trinidad and Tobago, score: 2-0}
  - {date: 2006-06-15, teams: Sweden v Paraguay, score: 1-0}
  - {date: 2006-06-16, teams: Argentina v Serbia, score: 6-0}
  - {date: 2006-06-16, teams: Netherlands v Ivory Coast, score: 2-1}
  - {date: 2006-06-16, teams: Mexico v Angola, score: 0-0}
  - {date: 2006-06-17, teams: Portugal v Iran, score: 2-0}
  - {date: 2006-06-17, teams: Italy v United States, score: 1-1}
  - {date: 2006-06-17, teams: Czech Republic v Ghana, score: 0-2}
  - {date: 2006-06-18, teams: Brazil v Australia, score: 2-0}
  - {date: 2006-06-18, teams: Japan v Croatia, score: 0-0}
  - {date: 2006-06-18, teams: France v South Korea, score: 1-1}
  - {date: 2006-06-19, teams: Togo v Switzerland, score: 0-2}
  - {date: 2006-06-19, teams: Spain v Tunisia, score: 3-1}
  - {date: 2006-06-19, teams: Saudi Arabia v Ukraine, score: 0-4}
  - {date: 2006-06-20, teams: Ecuador v Germany, score: 0-3}
  - {date: 2006-06-20, teams: Costa Rica v Poland, score: 1-2}
  - {date: 2006-06-20, teams: Sweden v England, score: 2-2}
  - {date: 2006-06-20, teams: Paraguay v Trinidad and Tobago, score: 2-0}
  - {date: 2006-06-21, teams: Netherlands v Argentina, score: 0-0}
  - {date: 2006-06-21, teams: Ivory Coast v Serbia, score: 3-2}
  - {date: 2006-06-21, teams: Portugal v Mexico, score: 2-1}
  - {date: 2006-06-21, teams: Iran v Angola, score: 1-1}
  - {date: 2006-06-22, teams: Czech Republic v Italy, score: 0-2}
  - {date: 2006-06-22, teams: Ghana v United States, score: 2-1}
  - {date: 2006-06-22, teams: Japan v Brazil, score: 1-4}
  - {date: 2006-06-22, teams: Croatia v Australia, score: 2-2}
  - {date: 2006-06-23, teams: Togo v France, score: 0-2}
  - {date: 2006-06-23, teams: Switzerland v South Korea, score: 2-0}
  - {date: 2006-06-23, teams: Saudi Arabia v Spain, score: 0-1}
  - {date: 2006-06-23, teams: Ukraine v Tunisia, score: 1-0}
  - {match: 49, date: 2006-06-24, teams: Germany v Sweden, score: 2-0}
  - {match: 50, date: 2006-06-24, teams: Argentina v Mexico, score: 1-1, extra_time: 2-1}
  - {match: 51, date: 2006-06-25, teams: England v Ecuador, score: 1-0}
  - {match: 52, date: 2006-06-25, teams: Portugal v Netherlands, score: 1-0}
  - {match: 53, date: 2006-06-26, teams: Italy v Australia, score: 1-0}
  - {match: 54, date: 2006-06-26, teams: Switzerland v Ukraine, score: 0-0, extra_time: 0-0, penalties: 0-3}
  - {match: 55, date: 2006-06-27, teams: Brazil v Ghana, score: 3-0}
  - {match: 56, date: 2006-06-27, teams: Spain v France, score: 1-3}
  - {match: 57, date: 2006-06-30, teams: Germany v Argentina, score: 1-1, extra_time: 1-1, penalties: 4-2}
  - {match: 58, date: 2006-06-30, teams: Italy v Ukraine, score: 3-0}
  - {match: 59, date: 2006-07-01, teams: England v Portugal, score: 0-0, extra_time: 0-0, penalties: 1-3}
  - {match: 60, date: 2006-07-01, teams: Brazil v France, score: 0-1}
  - {match: 61, date: 2006-07-04, teams: Germany v Italy, score: 0-0, extra_time: 0-2}
  - {match: 62, date: 2006-07-05, teams: Portugal v France, score: 0-1}
  - {match: 63, date: 2006-07-08, teams: Germany v Portugal, score: 3-1}
  - {match: 64, date: 2006-07-09, teams: Italy v France, score: 1-1, extra_time: 1-1, penalties: 5-3}
answers:
  top_scorer: {right: [Miroslav Klose]}
  top_scorer_goals: {right: 5}
