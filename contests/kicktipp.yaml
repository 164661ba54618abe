# 4/3/2, with ties split by matchday wins.
name: Kicktipp
tournament: euro-2024
deadline: match
knockout_score: shoot_out

questions:
  - scores:
      lines: {exact: 4, margin and not draw: 3, outcome: 2}
  - champion: {points: 4}

tie_breaks: [{most: matchday_wins}]

assumed:
  - The only bonus question is the champion, for 4 points. Pools choose their own.
  - Picks close at kick-off. Many pools close them up to an hour sooner.
