name: Women's World Cup 2027
competition: FIFA World Cup
women: true
hosts: [Brazil]
format: [rules-fifa-2018, bracket-32-teams]
starts: 2027-06-24
tie_breaks_assumed: true
assumed:
  - Tie-breaks are those of 2023, goal difference first; the 2027 regulations were not found.
  - The order of the group matches is a stand-in.
group_size: 4
groups:
  A:
  B:
  C:
  D:
  E:
  F:
  G:
  H:
matches:
  - {match: 64, date: 2027-07-25}
