# What a new pool is told about the rulebooks in contests/. They are offered in this order, and then the rest.
classic:
  title: Classic 4-3-2
  summary: Exact 4, goal difference 3, winner 2; a champion.
  known_as: [4-3-2]
kicktipp:
  known_as: [Kicktipp default, Tippspiel]
superbru:
  known_as: [Superbru Predictor]
super-6:
  known_as: [Sky Super 6, Super Six]
  only_leagues: true
  matches_a_round: 6
last-man-standing:
  known_as: [Survivor, LMS, Last one standing]
  summary: One team a round, never twice. Win, or be out.
predict-the-table:
  summary: Order every club; the fewest places out wins.
sweepstake:
  known_as: [Sweep]
  summary: "No picks: the teams are drawn."
quota:
  summary: A right winner pays more, the fewer who have it.
  known_as: [Quota, Quotenregel]
jokers:
  summary: Points add up, and one match a round counts more.
  known_as: [UEFA Match Predictor]
bracket-challenge:
  summary: "No scores: order the groups, fill in a bracket."
  known_as: [FIFA Bracket Challenge]
two-phases:
  summary: Groups first; the bracket once it is known.
  known_as: [ESPN Group Stage Challenge]
budget:
  summary: Buy eight teams, which earn as they win.
priced:
  summary: A right winner pays a price fixed beforehand.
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
