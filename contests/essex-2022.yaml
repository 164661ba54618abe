# The contest that Phil Swatton describes in "Forecasting the 2022 World Cup".
name: Essex Department of Government 2022
tournament: world-cup-2022

questions:
  - group_order: {all_correct: 2}     # all four teams in their places, or nothing
  - reach: {stage: round_of_16, each: 1, follows: group_order}
  - reach: {stage: quarter_final, each: 2}
  - reach: {stage: semi_final, each: 2}
  - reach: {stage: final, each: 2}
  - champion: {points: 3}

  - answer: {id: top_scorer, points: 2}
  - answer: {id: top_scorer_goals, title: Top scorer's goals, points: 1}
  # The post does not say what is correlated, so nothing can forecast or settle this one.
  - answer:
      id: correlation
      points: 2
      options: [positive_significant, positive_insignificant, negative_significant, negative_insignificant]
  # The World Cup before had four.
  - answer: {id: red_cards, kind: number, typical: 4}

tie_breaks: [{closest: red_cards}]
