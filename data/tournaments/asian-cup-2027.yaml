name: Asian Cup 2027
competition: AFC Asian Cup
hosts: [Saudi Arabia]
format: [rules-afc, thirds-abcd]
starts: 2027-12-23
tie_breaks_assumed: true
assumed:
  - Match dates are unpublished; the order of the group matches is that of the withdrawn schedule.
  - The bracket and tie-breaks are those set before the tournament was postponed.
  - Thirds are ranked, and level knockout matches settled, as in 2023.
groups:
  A: [Saudi Arabia, Kuwait, Oman, Palestine]
  B: [Uzbekistan, Bahrain, North Korea, Jordan]
  C: [Iran, Syria, Kyrgyzstan, China]
  D: [Australia, Tajikistan, Iraq, Singapore]
  E: [South Korea, United Arab Emirates, Vietnam, Yemen]
  F: [Japan, Qatar, Thailand, Indonesia]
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
    50: W47 v W48
  final:
    51: W49 v W50
matches:
  - {teams: Saudi Arabia v Palestine}
  - {teams: Bahrain v North Korea}
  - {teams: Kuwait v Oman}
  - {teams: Uzbekistan v Jordan}
  - {teams: Australia v Singapore}
  - {teams: Iran v China}
  - {teams: Syria v Kyrgyzstan}
  - {teams: South Korea v Yemen}
  - {teams: Tajikistan v Iraq}
  - {teams: Japan v Indonesia}
  - {teams: United Arab Emirates v Vietnam}
  - {teams: Qatar v Thailand}
  - {teams: Palestine v Kuwait}
  - {teams: North Korea v Uzbekistan}
  - {teams: Oman v Saudi Arabia}
  - {teams: Jordan v Bahrain}
  - {teams: Kyrgyzstan v Iran}
  - {teams: Iraq v Australia}
  - {teams: China v Syria}
  - {teams: Singapore v Tajikistan}
  - {teams: Vietnam v South Korea}
  - {teams: Yemen v United Arab Emirates}
  - {teams: Thailand v Japan}
  - {teams: Indonesia v Qatar}
  - {teams: North Korea v Jordan}
  - {teams: Uzbekistan v Bahrain}
  - {teams: Saudi Arabia v Kuwait}
  - {teams: Oman v Palestine}
  - {teams: Iran v Syria}
  - {teams: Kyrgyzstan v China}
  - {teams: Australia v Tajikistan}
  - {teams: Iraq v Singapore}
  - {teams: Japan v Qatar}
  - {teams: Thailand v Indonesia}
  - {teams: South Korea v United Arab Emirates}
  - {teams: Vietnam v Yemen}
  - {match: 51, date: 2028-01-21}
