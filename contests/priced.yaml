# A right outcome pays a price fixed beforehand, so an upset can be worth more than a favourite.
# These prices are made up for the example.
name: Fixed prices
tournament: copa-america-2024

questions:
  - scores:
      stages: group
      lines: {exact: 20}
      prices:                 # for 1, X and 2
        Argentina v Canada: [30, 130, 180]
        Peru v Chile: [120, 100, 85]
        Ecuador v Venezuela: [70, 105, 135]
        Mexico v Jamaica: [55, 115, 150]
        United States v Bolivia: [35, 130, 175]
        Uruguay v Panama: [35, 130, 175]
        Colombia v Paraguay: [55, 110, 150]
        Brazil v Costa Rica: [25, 140, 190]
        Peru v Canada: [115, 105, 85]
        Chile v Argentina: [160, 120, 45]
        Ecuador v Jamaica: [55, 115, 150]
        Venezuela v Mexico: [125, 105, 75]
        Panama v United States: [165, 125, 40]
        Uruguay v Bolivia: [25, 140, 190]
        Colombia v Costa Rica: [40, 125, 165]
        Paraguay v Brazil: [165, 125, 40]
        Argentina v Peru: [35, 130, 175]
        Canada v Chile: [110, 105, 90]
        Mexico v Ecuador: [100, 100, 100]
        Jamaica v Venezuela: [120, 105, 80]
        Bolivia v Panama: [125, 110, 75]
        United States v Uruguay: [115, 100, 85]
        Brazil v Colombia: [75, 105, 125]
        Costa Rica v Paraguay: [130, 105, 70]
  - jokers: {per: tournament}
  - champion: {points: 100}

assumed:
  - The prices are made up.
