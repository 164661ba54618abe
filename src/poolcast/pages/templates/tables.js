// The group tables that follow from an entry's own scores, so that its bracket can be shown.
// The importer stays the judge: tests hold these tables to its own.

const HEAD_TO_HEAD = ["points", "goal_difference", "goals"];

// Each match is {sides, goals}. Only matches between two of `teams` count.
function records(teams, matches) {
  const byTeam = new Map(teams.map((team) => [team, { points: 0, goal_difference: 0, goals: 0, wins: 0 }]));
  for (const { sides, goals } of matches.filter((match) => match.sides.every((team) => byTeam.has(team)))) {
    sides.forEach((team, side) => {
      const record = byTeam.get(team);
      const margin = goals[side] - goals[1 - side];
      record.points += margin > 0 ? 3 : margin === 0 ? 1 : 0;
      record.wins += margin > 0 ? 1 : 0;
      record.goal_difference += margin;
      record.goals += goals[side];
    });
  }
  return byTeam;
}

// From teams that are level to lists of those that stay level, the highest value first.
function splitBy(level, valueOf) {
  const values = [...new Set(level.map(valueOf))].sort((first, second) => second - first);
  return values.map((value) => level.filter((team) => valueOf(team) === value));
}

function splitHeadToHead(level, matches, repeat) {
  const among = records(level, matches);
  let lists = [level];
  for (const criterion of HEAD_TO_HEAD) {
    lists = lists.flatMap((list) => splitBy(list, (team) => among.get(team)[criterion]));
  }
  return repeat && lists.length > 1 ? lists.flatMap((list) => splitHeadToHead(list, matches, true)) : lists;
}

// Ranking stops at a criterion that the scores cannot decide. Teams that stay level keep their order.
function ranked(teams, byTeam, criteria, matches) {
  let lists = [teams];
  for (const criterion of ["points", ...criteria]) {
    if (criterion in byTeam.get(teams[0])) {
      lists = lists.flatMap((list) => splitBy(list, (team) => byTeam.get(team)[criterion]));
    } else if (criterion === "alphabet") {
      lists = lists.flatMap((list) => [...list].sort().map((team) => [team]));
    } else if (criterion.startsWith("head_to_head") && matches) {
      lists = lists.flatMap((list) => splitHeadToHead(list, matches, criterion.endsWith("repeated")));
    } else {
      break;
    }
  }
  return lists.flat();
}

// Each group's order, empty while it lacks a score; and the thirds that advance, once all are known.
function tablesFromScores(bracket, draft) {
  const everyRecord = new Map();
  const orders = bracket.groups.map((group) => {
    const matches = group.matches.map(({ question, sides }) => ({ sides, goals: draft.goals(question) }));
    if (matches.some(({ goals }) => goals.includes(null))) return [];
    const byTeam = records(group.teams, matches);
    byTeam.forEach((record, team) => everyRecord.set(team, record));
    return ranked(group.teams, byTeam, bracket.criteria, matches);
  });
  if (!bracket.thirds || orders.some((order) => !order.length)) return { orders, thirds: [] };
  const thirds = orders.map((order) => order[2]);
  if (bracket.criteria.includes("alphabet")) thirds.sort();
  const best = ranked(thirds, everyRecord, bracket.thirds.criteria, null);
  return { orders, thirds: best.slice(0, bracket.thirds.advance) };
}
