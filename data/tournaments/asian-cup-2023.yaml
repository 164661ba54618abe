# Results compiled by Mart Jürisoo (martj42).
name: Asian Cup 2023
competition: AFC Asian Cup
hosts: [Qatar]
format: [rules-afc, thirds-abcd]
groups:
  A: [Qatar, Lebanon, China, Tajikistan]
  B: [Australia, India, Uzbekistan, Syria]
  C: [United Arab Emirates, Hong Kong, Iran, Palestine]
  D: [Japan, Vietnam, Indonesia, Iraq]
  E: [South Korea, Bahrain, Malaysia, Jordan]
  F: [Thailand, Kyrgyzstan, Saudi Arabia, Oman]
bracket:
  round_of_16:
    37: 2A v 2C
    38: 1B v 3ACD
    39: 1D v 3BEF
    40: 1A v 3CDE
    41: 1F v 2E
    42: 2B v 2F
    43: 1E v 2D
    44: 1C v 3ABF
  quarter_final:
    45: W37 v W39
    46: W38 v W41
    47: W44 v W43
    48: W40 v W42
  semi_final:
    49: W45 v W46
    50: W48 v W47
  final:
    51: W50 v W49
matches:
  - {date: 2024-01-12, teams: Qatar v Lebanon, score: 3-0}
  - {date: 2024-01-13, teams: China v Tajikistan, score: 0-0}
  - {date: 2024-01-13, teams: Australia v India, score: 2-0}
  - {date: 2024-01-13, teams: Uzbekistan v Syria, score: 0-0}
  - {date: 2024-01-14, teams: United Arab Emirates v Hong Kong, score: 3-1}
  - {date: 2024-01-14, teams: Iran v Palestine, score: 4-1}
  - {date: 2024-01-14, teams: Japan v Vietnam, score: 4-2}
  - {date: 2024-01-15, teams: Indonesia v Iraq, score: 1-3}
  - {date: 2024-01-15, teams: South Korea v Bahrain, score: 3-1}
  - {date: 2024-01-15, teams: Malaysia v Jordan, score: 0-4}
  - {date: 2024-01-16, teams: Thailand v Kyrgyzstan, score: 2-0}
  - {date: 2024-01-16, teams: Saudi Arabia v Oman, score: 2-1}
  - {date: 2024-01-17, teams: Lebanon v China, score: 0-0}
  - {date: 2024-01-17, teams: Qatar v Tajikistan, score: 1-0}
  - {date: 2024-01-18, teams: Syria v Australia, score: 0-1}
  - {date: 2024-01-18, teams: India v Uzbekistan, score: 0-3}
  - {date: 2024-01-18, teams: Palestine v United Arab Emirates, score: 1-1}
  - {date: 2024-01-19, teams: Hong Kong v Iran, score: 0-1}
  - {date: 2024-01-19, teams: Iraq v Japan, score: 2-1}
  - {date: 2024-01-19, teams: Vietnam v Indonesia, score: 0-1}
  - {date: 2024-01-20, teams: Jordan v South Korea, score: 2-2}
  - {date: 2024-01-20, teams: Bahrain v Malaysia, score: 1-0}
  - {date: 2024-01-21, teams: Oman v Thailand, score: 0-0}
  - {date: 2024-01-21, teams: Kyrgyzstan v Saudi Arabia, score: 0-2}
  - {date: 2024-01-22, teams: Qatar v China, score: 1-0}
  - {date: 2024-01-22, teams: Tajikistan v Lebanon, score: 2-1}
  - {date: 2024-01-23, teams: Australia v Uzbekistan, score: 1-1}
  - {date: 2024-01-23, teams: Syria v India, score: 1-0}
  - {date: 2024-01-23, teams: Hong Kong v Palestine, score: 0-3}
  - {date: 2024-01-23, teams: Iran v United Arab Emirates, score: 2-1}
  - {date: 2024-01-24, teams: Iraq v Vietnam, score: 3-2}
  - {date: 2024-01-24, teams: Japan v Indonesia, score: 3-1}
  - {date: 2024-01-25, teams: Jordan v Bahrain, score: 0-1}
  - {date: 2024-01-25, teams: South Korea v Malaysia, score: 3-3}
  - {date: 2024-01-25, teams: Kyrgyzstan v Oman, score: 1-1}
  - {date: 2024-01-25, teams: Saudi Arabia v Thailand, score: 0-0}
  - {match: 37, date: 2024-01-28, teams: Tajikistan v United Arab Emirates, score: 1-1, extra_time: 1-1, penalties: 5-3}
  - {match: 38, date: 2024-01-28, teams: Australia v Indonesia, score: 4-0}
  - {match: 39, date: 2024-01-29, teams: Iraq v Jordan, score: 2-3}
  - {match: 40, date: 2024-01-29, teams: Qatar v Palestine, score: 2-1}
  - {match: 41, date: 2024-01-30, teams: Saudi Arabia v South Korea, score: 1-1, extra_time: 1-1, penalties: 2-4}
  - {match: 42, date: 2024-01-30, teams: Uzbekistan v Thailand, score: 2-1}
  - {match: 43, date: 2024-01-31, teams: Bahrain v Japan, score: 1-3}
  - {match: 44, date: 2024-01-31, teams: Iran v Syria, score: 1-1, extra_time: 1-1, penalties: 5-3}
  - {match: 45, date: 2024-02-02, teams: Tajikistan v Jordan, score: 0-1}
  - {match: 46, date: 2024-02-02, teams: Australia v South Korea, score: 1-1, extra_time: 1-2}
  - {match: 47, date: 2024-02-03, teams: Iran v Japan, score: 2-1}
  - {match: 48, date: 2024-02-03, teams: Qatar v Uzbekistan, score: 1-1, extra_time: 1-1, penalties: 3-2}
  - {match: 49, date: 2024-02-06, teams: Jordan v South Korea, score: 2-0}
  - {match: 50, date: 2024-02-07, teams: Qatar v Iran, score: 3-2}
  - {match: 51, date: 2024-02-10, teams: Qatar v Jordan, score: 3-1}
answers:
  top_scorer: {right: [Akram Afif]}
  top_scorer_goals: {right: 8}
