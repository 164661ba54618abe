# The bracket of Africa Cup of Nations 2025, Africa Cup of Nations 2027.
bracket:
  round_of_16:
    37: 1D v 3BEF
    38: 2A v 2C
    39: 1A v 3CDE
    40: 2B v 2F
    41: 1B v 3ACD
    42: 1C v 3ABF
    43: 1E v 2D
    44: 1F v 2E
  quarter_final:
    45: W38 v W37
    46: W39 v W40
    47: W43 v W42
    48: W41 v W44
  semi_final:
    49: W45 v W48
    50: W46 v W47
  third_place:
    51: L49 v L50
  final:
    52: W50 v W49
