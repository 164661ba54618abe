# Results compiled by Mart Jürisoo (martj42).
name: Africa Cup of Nations 2023
competition: African Cup of Nations
hosts: [Ivory Coast]
format: [rules-caf, thirds-abcd]
groups:
  A: [Ivory Coast, Guinea-Bissau, Nigeria, Equatorial Guinea]
  B: [Egypt, Mozambique, Ghana, Cape Verde]
  C: [Senegal, Gambia, Cameroon, Guinea]
  D: [Algeria, Angola, Burkina Faso, Mauritania]
  E: [Tunisia, Namibia, Mali, South Africa]
  F: [Morocco, Tanzania, DR Congo, Zambia]
bracket:
  round_of_16:
    37: 1D v 3BEF
    38: 2A v 2C
    39: 2B v 2F
    40: 1A v 3CDE
    41: 1B v 3ACD
    42: 3ABF v 1C
    43: 1E v 2D
    44: 1F v 2E
  quarter_final:
    45: W39 v W40
    46: W38 v W37
    47: W41 v W44
    48: W42 v W43
  semi_final:
    49: W48 v W45
    50: W46 v W47
  third_place:
    51: L50 v L49
  final:
    52: W49 v W50
matches:
  - {date: 2024-01-13, teams: Ivory Coast v Guinea-Bissau, score: 2-0}
  - {date: 2024-01-14, teams: Nigeria v Equatorial Guinea, score: 1-1}
  - {date: 2024-01-14, teams: Egypt v Mozambique, score: 2-2}
  - {date: 2024-01-14, teams: Ghana v Cape Verde, score: 1-2}
  - {date: 2024-01-15, teams: Senegal v Gambia, score: 3-0}
  - {date: 2024-01-15, teams: Cameroon v Guinea, score: 1-1}
  - {date: 2024-01-15, teams: Algeria v Angola, score: 1-1}
  - {date: 2024-01-16, teams: Burkina Faso v Mauritania, score: 1-0}
  - {date: 2024-01-16, teams: Tunisia v Namibia, score: 0-1}
  - {date: 2024-01-16, teams: Mali v South Africa, score: 2-0}
  - {date: 2024-01-17, teams: Morocco v Tanzania, score: 3-0}
  - {date: 2024-01-17, teams: DR Congo v Zambia, score: 1-1}
  - {date: 2024-01-18, teams: Equatorial Guinea v Guinea-Bissau, score: 4-2}
  - {date: 2024-01-18, teams: Ivory Coast v Nigeria, score: 0-1}
  - {date: 2024-01-18, teams: Egypt v Ghana, score: 2-2}
  - {date: 2024-01-19, teams: Cape Verde v Mozambique, score: 3-0}
  - {date: 2024-01-19, teams: Senegal v Cameroon, score: 3-1}
  - {date: 2024-01-19, teams: Guinea v Gambia, score: 1-0}
  - {date: 2024-01-20, teams: Algeria v Burkina Faso, score: 2-2}
  - {date: 2024-01-20, teams: Mauritania v Angola, score: 2-3}
  - {date: 2024-01-20, teams: Tunisia v Mali, score: 1-1}
  - {date: 2024-01-21, teams: South Africa v Namibia, score: 4-0}
  - {date: 2024-01-21, teams: Morocco v DR Congo, score: 1-1}
  - {date: 2024-01-21, teams: Zambia v Tanzania, score: 1-1}
  - {date: 2024-01-22, teams: Guinea-Bissau v Nigeria, score: 0-1}
  - {date: 2024-01-22, teams: Ivory Coast v Equatorial Guinea, score: 0-4}
  - {date: 2024-01-22, teams: Cape Verde v Egypt, score: 2-2}
  - {date: 2024-01-22, teams: Mozambique v Ghana, score: 2-2}
  - {date: 2024-01-23, teams: Gambia v Cameroon, score: 2-3}
  - {date: 2024-01-23, teams: Guinea v Senegal, score: 0-2}
  - {date: 2024-01-23, teams: Angola v Burkina Faso, score: 2-0}
  - {date: 2024-01-23, teams: Mauritania v Algeria, score: 1-0}
  - {date: 2024-01-24, teams: Namibia v Mali, score: 0-0}
  - {date: 2024-01-24, teams: South Africa v Tunisia, score: 0-0}
  - {date: 2024-01-24, teams: Tanzania v DR Congo, score: 0-0}
  - {date: 2024-01-24, teams: Zambia v Morocco, score: 0-1}
  - {match: 37, date: 2024-01-27, teams: Angola v Namibia, score: 3-0}
  - {match: 38, date: 2024-01-27, teams: Nigeria v Cameroon, score: 2-0}
  - {match: 39, date: 2024-01-28, teams: Egypt v DR Congo, score: 1-1, extra_time: 1-1, penalties: 7-8}
  - {match: 40, date: 2024-01-28, teams: Equatorial Guinea v Guinea, score: 0-1}
  - {match: 41, date: 2024-01-29, teams: Cape Verde v Mauritania, score: 1-0}
  - {match: 42, date: 2024-01-29, teams: Ivory Coast v Senegal, score: 1-1, extra_time: 1-1, penalties: 5-4}
  - {match: 43, date: 2024-01-30, teams: Mali v Burkina Faso, score: 2-1}
  - {match: 44, date: 2024-01-30, teams: Morocco v South Africa, score: 0-2}
  - {match: 45, date: 2024-02-02, teams: DR Congo v Guinea, score: 3-1}
  - {match: 46, date: 2024-02-02, teams: Nigeria v Angola, score: 1-0}
  - {match: 47, date: 2024-02-03, teams: Cape Verde v South Africa, score: 0-0, extra_time: 0-0, penalties: 1-2}
  - {match: 48, date: 2024-02-03, teams: Ivory Coast v Mali, score: 1-1, extra_time: 2-1}
  - {match: 49, date: 2024-02-07, teams: Ivory Coast v DR Congo, score: 1-0}
  - {match: 50, date: 2024-02-07, teams: Nigeria v South Africa, score: 1-1, extra_time: 1-1, penalties: 4-2}
  - {match: 51, date: 2024-02-10, teams: South Africa v DR Congo, score: 0-0, penalties: 6-5}
  - {match: 52, date: 2024-02-11, teams: Ivory Coast v Nigeria, score: 2-1}
answers:
  top_scorer: {right: [Emilio Nsue]}
  top_scorer_goals: {right: 5}
