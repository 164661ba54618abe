# Results compiled by openfootball and Mart Jürisoo (martj42).
name: World Cup 2022
competition: FIFA World Cup
hosts: [Qatar]
format: [rules-fifa-2018, bracket-32-teams]
groups:
  A: [Qatar, Ecuador, Senegal, Netherlands]
  B: [England, Iran, United States, Wales]
  C: [Mexico, Poland, Argentina, Saudi Arabia]
  D: [France, Australia, Denmark, Tunisia]
  E: [Spain, Costa Rica, Germany, Japan]
  F: [Belgium, Canada, Morocco, Croatia]
  G: [Switzerland, Cameroon, Brazil, Serbia]
  H: [Uruguay, South Korea, Portugal, Ghana]
matches:
  - {date: 2022-11-20, teams: Qatar v Ecuador, score: 0-2}
  - {date: 2022-11-21, teams: Senegal v Netherlands, score: 0-2}
  - {date: 2022-11-21, teams: England v Iran, score: 6-2}
  - {date: 2022-11-21, teams: United States v Wales, score: 1-1}
  - {date: 2022-11-22, teams: France v Australia, score: 4-1}
  - {date: 2022-11-22, teams: Denmark v Tunisia, score: 0-0}
  - {date: 2022-11-22, teams: Mexico v Poland, score: 0-0}
  - {date: 2022-11-22, teams: Argentina v Saudi Arabia, score: 1-2}
  - {date: 2022-11-23, teams: Belgium v Canada, score: 1-0}
  - {date: 2022-11-23, teams: Spain v Costa Rica, score: 7-0}
  - {date: 2022-11-23, teams: Germany v Japan, score: 1-2}
  - {date: 2022-11-23, teams: Morocco v Croatia, score: 0-0}
  - {date: 2022-11-24, teams: Switzerland v Cameroon, score: 1-0}
  - {date: 2022-11-24, teams: Uruguay v South Korea, score: 0-0}
  - {date: 2022-11-24, teams: Portugal v Ghana, score: 3-2}
  - {date: 2022-11-24, teams: Brazil v Serbia, score: 2-0}
  - {date: 2022-11-25, teams: Wales v Iran, score: 0-2}
  - {date: 2022-11-25, teams: Qatar v Senegal, score: 1-3}
  - {date: 2022-11-25, teams: Netherlands v Ecuador, score: 1-1}
  - {date: 2022-11-25, teams: England v United States, score: 0-0}
  - {date: 2022-11-26, teams: Tunisia v Australia, score: 0-1}
  - {date: 2022-11-26, teams: Poland v Saudi Arabia, score: 2-0}
  - {date: 2022-11-26, teams: France v Denmark, score: 2-1}
  - {date: 2022-11-26, teams: Argentina v Mexico, score: 2-0}
  - {date: 2022-11-27, teams: Japan v Costa Rica, score: 0-1}
  - {date: 2022-11-27, teams: Belgium v Morocco, score: 0-2}
  - {date: 2022-11-27, teams: Croatia v Canada, score: 4-1}
  - {date: 2022-11-27, teams: Spain v Germany, score: 1-1}
  - {date: 2022-11-28, teams: Cameroon v Serbia, score: 3-3}
  - {date: 2022-11-28, teams: South Korea v Ghana, score: 2-3}
  - {date: 2022-11-28, teams: Brazil v Switzerland, score: 1-0}
  - {date: 2022-11-28, teams: Portugal v Uruguay, score: 2-0}
  - {date: 2022-11-29, teams: Wales v England, score: 0-3}
  - {date: 2022-11-29, teams: Iran v United States, score: 0-1}
  - {date: 2022-11-29, teams: Ecuador v Senegal, score: 1-2}
  - {date: 2022-11-29, teams: Netherlands v Qatar, score: 2-0}
  - {date: 2022-11-30, teams: Australia v Denmark, score: 1-0}
  - {date: 2022-11-30, teams: Tunisia v France, score: 1-0}
  - {date: 2022-11-30, teams: Poland v Argentina, score: 0-2}
  - {date: 2022-11-30, teams: Saudi Arabia v Mexico, score: 1-2}
  - {date: 2022-12-01, teams: Croatia v Belgium, score: 0-0}
  - {date: 2022-12-01, teams: Canada v Morocco, score: 1-2}
  - {date: 2022-12-01, teams: Japan v Spain, score: 2-1}
  - {date: 2022-12-01, teams: Costa Rica v Germany, score: 2-4}
  - {date: 2022-12-02, teams: Ghana v Uruguay, score: 0-2}
  - {date: 2022-12-02, teams: South Korea v Portugal, score: 2-1}
  - {date: 2022-12-02, teams: Serbia v Switzerland, score: 2-3}
  - {date: 2022-12-02, teams: Cameroon v Brazil, score: 1-0}
  - {match: 49, date: 2022-12-03, teams: Netherlands v United States, score: 3-1}
  - {match: 50, date: 2022-12-03, teams: Argentina v Australia, score: 2-1}
  - {match: 51, date: 2022-12-04, teams: England v Senegal, score: 3-0}
  - {match: 52, date: 2022-12-04, teams: France v Poland, score: 3-1}
  - {match: 53, date: 2022-12-05, teams: Japan v Croatia, score: 1-1, extra_time: 1-1, penalties: 1-3}
  - {match: 54, date: 2022-12-05, teams: Brazil v South Korea, score: 4-1}
  - {match: 55, date: 2022-12-06, teams: Morocco v Spain, score: 0-0, extra_time: 0-0, penalties: 3-0}
  - {match: 56, date: 2022-12-06, teams: Portugal v Switzerland, score: 6-1}
  - {match: 57, date: 2022-12-09, teams: Netherlands v Argentina, score: 2-2, extra_time: 2-2, penalties: 3-4}
  - {match: 58, date: 2022-12-09, teams: Croatia v Brazil, score: 0-0, extra_time: 1-1, penalties: 4-2}
  - {match: 59, date: 2022-12-10, teams: England v France, score: 1-2}
  - {match: 60, date: 2022-12-10, teams: Morocco v Portugal, score: 1-0}
  - {match: 61, date: 2022-12-13, teams: Argentina v Croatia, score: 3-0}
  - {match: 62, date: 2022-12-14, teams: France v Morocco, score: 2-0}
  - {match: 63, date: 2022-12-17, teams: Croatia v Morocco, score: 2-1}
  - {match: 64, date: 2022-12-18, teams: Argentina v France, score: 2-2, extra_time: 3-3, penalties: 4-2}
answers:
  top_scorer: {right: [Kylian Mbappé]}
  top_scorer_goals: {right: 8}
  best_player: {right: [Lionel Messi]}
  best_keeper: {right: [Emiliano Martínez], spellings: [Dibu Martínez]}
