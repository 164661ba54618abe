# The commonest office pool: 4/3/2 for every match, and a bonus for the champion.
# Copy this file and change any number.
name: Classic
tournament: asian-cup-2027
deadline: match            # each score until its match; the champion before the first match
knockout_score: 120        # 90, 120 or shoot_out

questions:
  - scores:
      lines:               # only the best line that holds pays
        exact: 4
        margin and not draw: 3
        outcome: 2
  - champion: {points: 10}

tie_breaks: [{most: exact_scores}]
prizes: [50%, 30%, 20%]
