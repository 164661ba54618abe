# The bracket of World Cup 2006, World Cup 2014, World Cup 2018, World Cup 2022, Women's World Cup 2027.
bracket:
  round_of_16:
    49: 1A v 2B
    50: 1C v 2D
    51: 1B v 2A
    52: 1D v 2C
    53: 1E v 2F
    54: 1G v 2H
    55: 1F v 2E
    56: 1H v 2G
  quarter_final:
    57: W49 v W50
    58: W53 v W54
    59: W51 v W52
    60: W55 v W56
  semi_final:
    61: W57 v W58
    62: W59 v W60
  third_place:
    63: L61 v L62
  final:
    64: W61 v W62
