# Buy eight teams from four tiers. The tiers and prices are made up for the example.
name: Tiers and a budget
tournament: euro-2024
knockout_score: 90

questions:
  - holdings:
      win: 3
      draw: 1
      goal: 0.5
      reach: {round_of_16: 5, quarter_final: 10, semi_final: 15, final: 25, winner: 50}
      budget: 520
      tiers:
        - {pick: 2, teams: [England, France, Germany, Portugal, Spain]}
        - {pick: 2, teams: [Belgium, Croatia, Denmark, Italy, Netherlands]}
        - {pick: 2, teams: [Austria, Hungary, Serbia, Switzerland, Turkey, Ukraine]}
        - {pick: 2, teams: [Albania, Czech Republic, Georgia, Poland, Romania, Scotland, Slovakia, Slovenia]}
      prices: {
        England: 200, France: 190, Germany: 160, Portugal: 140, Spain: 140,
        Belgium: 90, Croatia: 60, Denmark: 55, Italy: 95, Netherlands: 95,
        Austria: 40, Hungary: 30, Serbia: 30, Switzerland: 40, Turkey: 35, Ukraine: 30,
        Albania: 5, Czech Republic: 20, Georgia: 5, Poland: 20, Romania: 10, Scotland: 15, Slovakia: 10, Slovenia: 10}
  - answer: {id: top_scorer, points: 30}

assumed:
  - The tiers and prices are made up.
