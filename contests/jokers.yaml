# Every part of a score pays on its own, and one match of each round counts several times.
name: Jokers
tournament: euro-2024
deadline: match
knockout_score: 120

questions:
  - scores:
      pay: sum
      lines:
        outcome: 3
        each_side: 2
        margin: 3
        exact and share <= 10%: 5
  - jokers:
      per: round
      factor: 2
      factors: {quarter_final: 3, semi_final: 4, final: 5}

assumed:
  - The values are second-hand, from UEFA's Euro 2024 game, without its first goal and first scorer.
