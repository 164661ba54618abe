# Results compiled by Mart Jürisoo (martj42).
name: Africa Cup of Nations 2025
competition: African Cup of Nations
hosts: [Morocco]
format: [rules-caf, thirds-abcd, bracket-afcon]
groups:
  A: [Morocco, Comoros, Mali, Zambia]
  B: [South Africa, Angola, Egypt, Zimbabwe]
  C: [Nigeria, Tanzania, Tunisia, Uganda]
  D: [DR Congo, Benin, Senegal, Botswana]
  E: [Burkina Faso, Equatorial Guinea, Algeria, Sudan]
  F: [Ivory Coast, Mozambique, Cameroon, Gabon]
matches:
  - {date: 2025-12-21, teams: Morocco v Comoros, score: 2-0}
  - {date: 2025-12-22, teams: Mali v Zambia, score: 1-1}
  - {date: 2025-12-22, teams: South Africa v Angola, score: 2-1}
  - {date: 2025-12-22, teams: Egypt v Zimbabwe, score: 2-1}
  - {date: 2025-12-23, teams: Nigeria v Tanzania, score: 2-1}
  - {date: 2025-12-23, teams: Tunisia v Uganda, score: 3-1}
  - {date: 2025-12-23, teams: DR Congo v Benin, score: 1-0}
  - {date: 2025-12-23, teams: Senegal v Botswana, score: 3-0}
  - {date: 2025-12-24, teams: Burkina Faso v Equatorial Guinea, score: 2-1}
  - {date: 2025-12-24, teams: Algeria v Sudan, score: 3-0}
  - {date: 2025-12-24, teams: Ivory Coast v Mozambique, score: 1-0}
  - {date: 2025-12-24, teams: Cameroon v Gabon, score: 1-0}
  - {date: 2025-12-26, teams: Zambia v Comoros, score: 0-0}
  - {date: 2025-12-26, teams: Morocco v Mali, score: 1-1}
  - {date: 2025-12-26, teams: Angola v Zimbabwe, score: 1-1}
  - {date: 2025-12-26, teams: Egypt v South Africa, score: 1-0}
  - {date: 2025-12-27, teams: Uganda v Tanzania, score: 1-1}
  - {date: 2025-12-27, teams: Nigeria v Tunisia, score: 3-2}
  - {date: 2025-12-27, teams: Benin v Botswana, score: 1-0}
  - {date: 2025-12-27, teams: Senegal v DR Congo, score: 1-1}
  - {date: 2025-12-28, teams: Equatorial Guinea v Sudan, score: 0-1}
  - {date: 2025-12-28, teams: Algeria v Burkina Faso, score: 1-0}
  - {date: 2025-12-28, teams: Gabon v Mozambique, score: 2-3}
  - {date: 2025-12-28, teams: Ivory Coast v Cameroon, score: 1-1}
  - {date: 2025-12-29, teams: Morocco v Zambia, score: 3-0}
  - {date: 2025-12-29, teams: Comoros v Mali, score: 0-0}
  - {date: 2025-12-29, teams: Angola v Egypt, score: 0-0}
  - {date: 2025-12-29, teams: Zimbabwe v South Africa, score: 2-3}
  - {date: 2025-12-30, teams: Uganda v Nigeria, score: 1-3}
  - {date: 2025-12-30, teams: Tanzania v Tunisia, score: 1-1}
  - {date: 2025-12-30, teams: Benin v Senegal, score: 0-3}
  - {date: 2025-12-30, teams: Botswana v DR Congo, score: 0-3}
  - {date: 2025-12-31, teams: Equatorial Guinea v Algeria, score: 1-3}
  - {date: 2025-12-31, teams: Sudan v Burkina Faso, score: 0-2}
  - {date: 2025-12-31, teams: Gabon v Ivory Coast, score: 2-3}
  - {date: 2025-12-31, teams: Mozambique v Cameroon, score: 1-2}
  - {match: 37, date: 2026-01-03, teams: Senegal v Sudan, score: 3-1}
  - {match: 38, date: 2026-01-03, teams: Mali v Tunisia, score: 1-1, extra_time: 1-1, penalties: 3-2}
  - {match: 39, date: 2026-01-04, teams: Morocco v Tanzania, score: 1-0}
  - {match: 40, date: 2026-01-04, teams: South Africa v Cameroon, score: 1-2}
  - {match: 41, date: 2026-01-05, teams: Egypt v Benin, score: 1-1, extra_time: 3-1}
  - {match: 42, date: 2026-01-05, teams: Nigeria v Mozambique, score: 4-0}
  - {match: 43, date: 2026-01-06, teams: Algeria v DR Congo, score: 0-0, extra_time: 1-0}
  - {match: 44, date: 2026-01-06, teams: Ivory Coast v Burkina Faso, score: 3-0}
  - {match: 45, date: 2026-01-09, teams: Mali v Senegal, score: 0-1}
  - {match: 46, date: 2026-01-09, teams: Morocco v Cameroon, score: 2-0}
  - {match: 47, date: 2026-01-10, teams: Algeria v Nigeria, score: 0-2}
  - {match: 48, date: 2026-01-10, teams: Egypt v Ivory Coast, score: 3-2}
  - {match: 49, date: 2026-01-14, teams: Senegal v Egypt, score: 1-0}
  - {match: 50, date: 2026-01-14, teams: Morocco v Nigeria, score: 0-0, extra_time: 0-0, penalties: 4-2}
  - {match: 51, date: 2026-01-17, teams: Egypt v Nigeria, score: 0-0, penalties: 2-4}
  # The final as played. It was later awarded 3-0 to Morocco.
  - {match: 52, date: 2026-01-18, teams: Morocco v Senegal, score: 0-0, extra_time: 0-1}
answers:
  top_scorer: {right: [Brahim Díaz]}
  top_scorer_goals: {right: 5}
