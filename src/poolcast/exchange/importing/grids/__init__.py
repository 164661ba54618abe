"""A sheet of any layout, read by one method. In order:

- `view` turns it so that its questions run down; `sheets` tries each way and keeps the best.
- `finding` finds the `anchors`, the cells that name matches and questions, with `team_pairs` and `places`.
  `headings` drops those that only seem to.
- `blocks` gathers them under their headers.
- `columns` reads those headers, and `series` finds the offsets at which picks keep appearing.
- `people` tells people from results and decoys, with `plausible`, `own_answers` and `doubts`.
- `signing` hands each series on under its person's name, and `strays` reports what was left.

Only `cross_tables` stands apart, since there a pick has a team in its row and another in its column.
"""
