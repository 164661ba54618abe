# Results compiled by openfootball and Mart Jürisoo (martj42).
name: World Cup 2018
competition: FIFA World Cup
hosts: [Russia]
format: [rules-fifa-2018, bracket-32-teams]
groups:
  A: [Russia, Saudi Arabia, Egypt, Uruguay]
  B: [Portugal, Spain, Morocco, Iran]
  C: [France, Australia, Peru, Denmark]
  D: [Argentina, Iceland, Croatia, Nigeria]
  E: [Brazil, Switzerland, Costa Rica, Serbia]
  F: [Germany, Mexico, Sweden, South Korea]
  G: [Belgium, Panama, Tunisia, England]
  H: [Poland, Senegal, Colombia, Japan]
matches:
  - {date: 2018-06-14, teams: Russia v Saudi Arabia, score: 5-0}
  - {date: 2018-06-15, teams: Egypt v Uruguay, score: 0-1}
  - {date: 2018-06-15, teams: Portugal v Spain, score: 3-3}
  - {date: 2018-06-15, teams: Morocco v Iran, score: 0-1}
  - {date: 2018-06-16, teams: France v Australia, score: 2-1}
  - {date: 2018-06-16, teams: Peru v Denmark, score: 0-1}
  - {date: 2018-06-16, teams: Argentina v Iceland, score: 1-1}
  - {date: 2018-06-16, teams: Croatia v Nigeria, score: 2-0}
  - {date: 2018-06-17, teams: Brazil v Switzerland, score: 1-1}
  - {date: 2018-06-17, teams: Costa Rica v Serbia, score: 0-1}
  - {date: 2018-06-17, teams: Germany v Mexico, score: 0-1}
  - {date: 2018-06-18, teams: Sweden v South Korea, score: 1-0}
  - {date: 2018-06-18, teams: Belgium v Panama, score: 3-0}
  - {date: 2018-06-18, teams: Tunisia v England, score: 1-2}
  - {date: 2018-06-19, teams: Poland v Senegal, score: 1-2}
  - {date: 2018-06-19, teams: Colombia v Japan, score: 1-2}
  - {date: 2018-06-19, teams: Russia v Egypt, score: 3-1}
  - {date: 2018-06-20, teams: Uruguay v Saudi Arabia, score: 1-0}
  - {date: 2018-06-20, teams: Portugal v Morocco, score: 1-0}
  - {date: 2018-06-20, teams: Iran v Spain, score: 0-1}
  - {date: 2018-06-21, teams: France v Peru, score: 1-0}
  - {date: 2018-06-21, teams: Denmark v Australia, score: 1-1}
  - {date: 2018-06-21, teams: Argentina v Croatia, score: 0-3}
  - {date: 2018-06-22, teams: Nigeria v Iceland, score: 2-0}
  - {date: 2018-06-22, teams: Brazil v Costa Rica, score: 2-0}
  - {date: 2018-06-22, teams: Serbia v Switzerland, score: 1-2}
  - {date: 2018-06-23, teams: Germany v Sweden, score: 2-1}
  - {date: 2018-06-23, teams: South Korea v Mexico, score: 1-2}
  - {date: 2018-06-23, teams: Belgium v Tunisia, score: 5-2}
  - {date: 2018-06-24, teams: England v Panama, score: 6-1}
  - {date: 2018-06-24, teams: Poland v Colombia, score: 0-3}
  - {date: 2018-06-24, teams: Japan v Senegal, score: 2-2}
  - {date: 2018-06-25, teams: Uruguay v Russia, score: 3-0}
  - {date: 2018-06-25, teams: Saudi Arabia v Egypt, score: 2-1}
  - {date: 2018-06-25, teams: Iran v Portugal, score: 1-1}
  - {date: 2018-06-25, teams: Spain v Morocco, score: 2-2}
  - {date: 2018-06-26, teams: Denmark v France, score: 0-0}
  - {date: 2018-06-26, teams: Australia v Peru, score: 0-2}
  - {date: 2018-06-26, teams: Nigeria v Argentina, score: 1-2}
  - {date: 2018-06-26, teams: Iceland v Croatia, score: 1-2}
  - {date: 2018-06-27, teams: Serbia v Brazil, score: 0-2}
  - {date: 2018-06-27, teams: Switzerland v Costa Rica, score: 2-2}
  - {date: 2018-06-27, teams: South Korea v Germany, score: 2-0}
  - {date: 2018-06-27, teams: Mexico v Sweden, score: 0-3}
  - {date: 2018-06-28, teams: England v Belgium, score: 0-1}
  - {date: 2018-06-28, teams: Panama v Tunisia, score: 1-2}
  - {date: 2018-06-28, teams: Japan v Poland, score: 0-1}
  - {date: 2018-06-28, teams: Senegal v Colombia, score: 0-1}
  - {match: 49, date: 2018-06-30, teams: Uruguay v Portugal, score: 2-1}
  - {match: 50, date: 2018-06-30, teams: France v Argentina, score: 4-3}
  - {match: 51, date: 2018-07-01, teams: Spain v Russia, score: 1-1, extra_time: 1-1, penalties: 3-4}
  - {match: 52, date: 2018-07-01, teams: Croatia v Denmark, score: 1-1, extra_time: 1-1, penalties: 3-2}
  - {match: 53, date: 2018-07-02, teams: Brazil v Mexico, score: 2-0}
  - {match: 54, date: 2018-07-02, teams: Belgium v Japan, score: 3-2}
  - {match: 55, date: 2018-07-03, teams: Sweden v Switzerland, score: 1-0}
  - {match: 56, date: 2018-07-03, teams: Colombia v England, score: 1-1, extra_time: 1-1, penalties: 3-4}
  - {match: 57, date: 2018-07-06, teams: Uruguay v France, score: 0-2}
  - {match: 58, date: 2018-07-06, teams: Brazil v Belgium, score: 1-2}
  - {match: 59, date: 2018-07-07, teams: Russia v Croatia, score: 1-1, extra_time: 2-2, penalties: 3-4}
  - {match: 60, date: 2018-07-07, teams: Sweden v England, score: 0-2}
  - {match: 61, date: 2018-07-10, teams: France v Belgium, score: 1-0}
  - {match: 62, date: 2018-07-11, teams: Croatia v England, score: 1-1, extra_time: 2-1}
  - {match: 63, date: 2018-07-14, teams: Belgium v England, score: 2-0}
  - {match: 64, date: 2018-07-15, teams: France v Croatia, score: 4-2}
rulings:
  - {date: 2018-06-28, order: [Japan, Senegal], reason: fair play}
answers:
  top_scorer: {right: [Harry Kane]}
  top_scorer_goals: {right: 6}
