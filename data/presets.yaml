# What a new pool is told about the rulebooks in contests/. They are offered in this order, and then the rest.
classic:
  title: Classic 4-3-2
  summary: Exact 4, goal difference 3, winner 2; a champion.
  known_as: [4-3-2]
kicktipp:
  known_as: [Kicktipp default, Tippspiel]
  assumed:
    - The only bonus question is the champion, for 4 points. Pools choose their own.
    - Picks close at kick-off. Many pools close them up to an hour sooner.
superbru:
  known_as: [Superbru Predictor]
  assumed:
    - The values are second-hand. The factors for late rounds and the tie-break are one pool's.
    - Slam points are left out, since their values are not known.
super-6:
  known_as: [Sky Super 6, Super Six]
  only_leagues: true
  matches_a_round: 6
  assumed:
    - The first six matches of each matchday count. Choose your own in the rules form.
    - Ties are shared. The minute of the first goal is not asked for.
last-man-standing:
  known_as: [Survivor, LMS, Last one standing]
  summary: One team a round, never twice. Win, or be out.
  assumed:
    - A missed pick is the first unused team by name, a postponed match goes through, and the last ones out share.
predict-the-table:
  summary: Order every club; the fewest places out wins.
sweepstake:
  known_as: [Sweep]
  summary: "No picks: the teams are drawn."
  assumed: [The prizes and their amounts are only examples.]
quota:
  summary: A right winner pays more, the fewer who have it.
  known_as: [Quota, Quotenregel]
  assumed:
    - The formula is second-hand, and its rounding a guess. The champion's 8 points vary by pool.
jokers:
  summary: Points add up, and one match a round counts more.
  known_as: [UEFA Match Predictor]
  assumed:
    - The values are second-hand, from UEFA's Euro 2024 game, without its first goal and first scorer.
bracket-challenge:
  summary: "No scores: order the groups, fill in a bracket."
  known_as: [FIFA Bracket Challenge]
  assumed:
    - Fourth place in a group scores too, and a perfect group's 30 points come on top.
two-phases:
  summary: Groups first; the bracket once it is known.
  known_as: [ESPN Group Stage Challenge]
  assumed:
    - The group values are ESPN's, second-hand. The knockout values are made up.
budget:
  summary: Buy eight teams, which earn as they win.
  assumed: [The tiers and prices are made up.]
priced:
  summary: A right winner pays a price fixed beforehand.
  assumed: [The prices are made up.]
close-counts:
  summary: Half points for a near miss; late rounds count more.
shoot-out-tipp:
  summary: 4/3/2 with penalties added, and bonus questions.
upset-bonus:
  summary: 1, X or 2, paying more against the crowd.
bolao-2022:
  title: Family bolão
  summary: Group scores, and the bracket that they give.
porra-2026:
  title: Office porra
  summary: Every score and a bracket, before the start.
porra-large-2026:
  title: Large porra
  summary: Group scores, each group's top two, and a bracket.
poule:
  summary: Every score and a bracket, in the Dutch style.
essex-2022:
  title: Essex 2022
  summary: "No scores: groups, rounds and a few questions."
confidence:
  summary: Rank every team; the first counts most.
brier:
  summary: Give chances for each match, and earn up to 100.
log-loss:
  summary: Give chances for each match; the lowest loss wins.
