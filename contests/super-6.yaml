# Six matches a round: exact 5, right outcome 2.
# Without 'matches:', every match counts. A new pool lists six for each round.
name: Super 6
tournament: premier-league-2024-25
deadline: round

questions:
  - scores:
      lines: {exact: 5, outcome: 2}

side_tables: [{per: round}]

assumed:
  - Ties are shared. The minute of the first goal is not asked for.
