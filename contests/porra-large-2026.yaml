# A large Spanish pool on the 2026 World Cup (inigomp/porra-mundial-2026), without its scorer and keeper picks.
name: Large porra 2026
tournament: world-cup-2026
bracket: legal

questions:
  - scores:
      stages: group
      lines: {exact: 3, margin: 2, outcome: 1}
  - group_order: {places: 2, each: 1}
  - reach: {stage: round_of_32, each: 2}
  - reach: {stage: round_of_16, each: 4}
  - reach: {stage: quarter_final, each: 4}
  - reach: {stage: semi_final, each: 4}
  - reach: {stage: final, each: 6}
  - podium: {champion: 8, third: 4}
