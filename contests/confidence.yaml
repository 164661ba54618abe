# Rank every team. The first one's points count 32 times, the last one's once.
name: Confidence ranking
tournament: world-cup-2022

questions:
  - holdings:
      id: rank
      ranked: true
      matches: group
      win: 3
      draw: 1
      reach: {round_of_16: 3, quarter_final: 5, semi_final: 8, final: 12, winner: 20}
