# One team a round, never the same twice. If it does not win, you are out.
name: Last man standing
tournament: premier-league-2024-25
deadline: round

questions:
  - survivor:
      lives: 1
      missing: alphabetical  # or highest_placed, or loses
      postponed: through     # or through_unused, missing, or wait
      all_out: share         # or play_on, play_on_once, or rollover

assumed:
  - What happens to a missed pick, to a postponed match, and when all go out at once. Pools differ in these.
