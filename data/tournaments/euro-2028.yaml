name: Euro 2028
competition: UEFA Euro
hosts: [England, Scotland, Wales, Republic of Ireland]
format: [rules-uefa, thirds-bcef]
tie_breaks_assumed: true
assumed:
  - Tie-breaks and the allocation of thirds are those of 2024.
  - Each group is typed in the order of its draw positions, which fixes dates and venues.
group_size: 4
groups:
  A:
  B:
  C:
  D:
  E:
  F:
bracket:
  round_of_16:
    37: 1A v 2C
    38: 2A v 2B
    39: 1B v 3ADEF
    40: 1C v 3DEF
    41: 1F v 3ABC
    42: 2D v 2E
    43: 1D v 2F
    44: 1E v 3ABCD
  quarter_final:
    45: W39 v W37
    46: W41 v W42
    47: W44 v W43
    48: W40 v W38
  semi_final:
    49: W45 v W46
    50: W47 v W48
  final:
    51: W49 v W50
matches:
  - {date: 2028-06-09, teams: A1 v A2, venue: Wales}
  - {date: 2028-06-10, teams: A3 v A4, venue: Scotland}
  - {date: 2028-06-10, teams: B1 v B2, venue: England}
  - {date: 2028-06-10, teams: B3 v B4, venue: Republic of Ireland}
  - {date: 2028-06-11, teams: C1 v C2, venue: England}
  - {date: 2028-06-11, teams: C3 v C4, venue: England}
  - {date: 2028-06-11, teams: D3 v D4, venue: England}
  - {date: 2028-06-12, teams: D1 v D2, venue: England}
  - {date: 2028-06-12, teams: E1 v E2, venue: Republic of Ireland}
  - {date: 2028-06-12, teams: E3 v E4, venue: England}
  - {date: 2028-06-13, teams: F1 v F2, venue: Scotland}
  - {date: 2028-06-13, teams: F3 v F4, venue: England}
  - {date: 2028-06-14, teams: A1 v A3, venue: Wales}
  - {date: 2028-06-14, teams: A2 v A4, venue: England}
  - {date: 2028-06-14, teams: B1 v B3, venue: England}
  - {date: 2028-06-15, teams: B2 v B4, venue: England}
  - {date: 2028-06-15, teams: C1 v C3, venue: England}
  - {date: 2028-06-15, teams: C2 v C4, venue: England}
  - {date: 2028-06-16, teams: D1 v D3, venue: England}
  - {date: 2028-06-16, teams: D2 v D4, venue: England}
  - {date: 2028-06-16, teams: E1 v E3, venue: Republic of Ireland}
  - {date: 2028-06-17, teams: E2 v E4, venue: England}
  - {date: 2028-06-17, teams: F1 v F3, venue: Scotland}
  - {date: 2028-06-17, teams: F2 v F4, venue: England}
  - {date: 2028-06-18, teams: A4 v A1, venue: Wales}
  - {date: 2028-06-18, teams: A2 v A3, venue: England}
  - {date: 2028-06-19, teams: B4 v B1, venue: England}
  - {date: 2028-06-19, teams: B2 v B3, venue: Republic of Ireland}
  - {date: 2028-06-20, teams: C4 v C1, venue: England}
  - {date: 2028-06-20, teams: C2 v C3, venue: England}
  - {date: 2028-06-20, teams: D4 v D1, venue: England}
  - {date: 2028-06-20, teams: D2 v D3, venue: England}
  - {date: 2028-06-21, teams: E4 v E1, venue: Republic of Ireland}
  - {date: 2028-06-21, teams: E2 v E3, venue: England}
  - {date: 2028-06-21, teams: F4 v F1, venue: Scotland}
  - {date: 2028-06-21, teams: F2 v F3, venue: Wales}
  - {match: 37, date: 2028-06-24, venue: Wales}
  - {match: 38, date: 2028-06-24, venue: England}
  - {match: 39, date: 2028-06-25, venue: England}
  - {match: 40, date: 2028-06-25, venue: England}
  - {match: 41, date: 2028-06-26, venue: Scotland}
  - {match: 42, date: 2028-06-26, venue: England}
  - {match: 43, date: 2028-06-27, venue: England}
  - {match: 44, date: 2028-06-27, venue: Republic of Ireland}
  - {match: 45, date: 2028-06-30, venue: England}
  - {match: 46, date: 2028-06-30, venue: Republic of Ireland}
  - {match: 47, date: 2028-07-01, venue: Scotland}
  - {match: 48, date: 2028-07-01, venue: Wales}
  - {match: 49, date: 2028-07-04, venue: England}
  - {match: 50, date: 2028-07-05, venue: England}
  - {match: 51, date: 2028-07-09, venue: England}
