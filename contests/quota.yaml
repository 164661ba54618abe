# A right outcome pays from 2 to 8, by how few in the pool chose it. The score adds a little.
name: Kicktipp quota
tournament: afcon-2025
deadline: match
knockout_score: 90

questions:
  - scores:
      quota: {min: 2, max: 8}
      lines: {exact: 2, margin and not draw: 1}
  - champion: {points: 8}

assumed:
  - The formula is second-hand, and its rounding a guess. The champion's 8 points vary by pool.
