name: Africa Cup of Nations 2027
competition: African Cup of Nations
hosts: [Kenya, Tanzania, Uganda]
format: [rules-caf, thirds-abcd, bracket-afcon]
starts: 2027-06-19
tie_breaks_assumed: true
assumed:
  - The 24 teams, bracket, tie-breaks and allocation of thirds are those of 2023 and 2025.
  - Venues are unpublished, so each host is taken to play at home.
  - The order of the group matches is a stand-in.
group_size: 4
groups:
  A:
  B:
  C:
  D:
  E:
  F:
matches:
  - {match: 52, date: 2027-07-17}
