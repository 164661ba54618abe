# Put every club in order before the season. The fewest places out wins.
name: Predict the table
tournament: premier-league-2024-25
lowest_wins: true

questions:
  - table: {places_out: 1}
