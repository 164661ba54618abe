// The entry's own bracket: the prompts that it asks, and the picks that follow from their answers.

// Questions that only the page asks start with this, and are not handed in.
const ON_THE_PAGE = "#";

function teamOptions(teams) {
  return teams.map((team) => ({ pick: team, label: team }));
}

class Bracket {
  constructor(description, draft) {
    Object.assign(this, description);
    this.draft = draft;
    this.following = {};
    this.sections = [];
    this.orders = [];
    this.advancingThirds = [];
    if (this.groups.length) this.readGroups();
    this.walkTies();
  }

  readGroups() {
    if (this.from_scores) {
      ({ orders: this.orders, thirds: this.advancingThirds } = tablesFromScores(this, this.draft));
      this.showTables();
    } else {
      this.orders = this.groups.map((group) => group.places.map((question) => this.draft.get(question)[0]));
      if (this.thirds) this.askThirds();
    }
    if (this.first_round) {
      const direct = this.qualifying.map(([group, place]) => this.orders[group][place]);
      this.following[this.first_round] = [...direct, ...this.advancingThirds].filter(Boolean);
    }
  }

  showTables() {
    const prompts = this.groups.map((group, number) => {
      const order = this.orders[number];
      group.places.forEach((question, place) => (this.following[question] = order.slice(place, place + 1)));
      return { title: group.title, waiting: order.join(", ") || "Fill in its scores", questions: [] };
    });
    this.sections.push({ title: "Your group tables", prompts });
  }

  askThirds() {
    const thirds = this.orders.map((order) => order[2]).filter(Boolean);
    const question = `${ON_THE_PAGE}thirds`;
    this.advancingThirds = this.draft.get(question).filter((team) => thirds.includes(team));
    const prompt = {
      control: "several",
      title: "Which of your third-placed teams go on?",
      questions: [question],
      options: teamOptions(thirds),
      count: this.thirds.advance,
    };
    this.sections.push({ title: "Best thirds", prompts: [prompt] });
  }

  // The third that the official table sends to meet a group's winner.
  thirdAgainst(group) {
    const advancing = this.advancingThirds.map((team) => this.orders.findIndex((order) => order[2] === team));
    const row = this.thirds.rows.find((groups) => groups.every((other) => advancing.includes(other)));
    return row && this.orders[row[this.thirds.winners.indexOf(group)]][2];
  }

  occupant(slot, decided) {
    if (slot.kind === "team") return slot.team;
    if (slot.kind === "place") return this.orders[slot.group][slot.place];
    if (slot.kind === "third") return this.thirdAgainst(slot.group);
    return decided[slot.tie][slot.kind];
  }

  walkTies() {
    const decided = [];
    for (const stage of this.stages) {
      const prompts = [];
      const playing = [];
      for (const slots of stage.ties) {
        const sides = slots.map((slot) => this.occupant(slot, decided));
        const winner = this.askTie(stage, decided.length, slots, sides, prompts);
        decided.push({ winner, loser: winner && sides.find((team) => team !== winner) });
        playing.push(...sides.filter(Boolean));
      }
      if (stage.reach) this.following[stage.reach] = playing;
      for (const [role, question] of Object.entries(stage.podium)) {
        this.following[question] = [decided.at(-1)[role]].filter(Boolean);
      }
      this.sections.push({ title: stage.title, prompts });
    }
  }

  // Adds a tie's prompts, and gives its winner once the picks tell it.
  askTie(stage, number, slots, sides, prompts) {
    const question = `${ON_THE_PAGE}tie ${number}`;
    const title = sides.map((team, side) => team ?? slots[side].title).join(" v ");
    if (sides.includes(undefined)) {
      prompts.push({ title, waiting: "Fill in what comes before", questions: [question] });
      return undefined;
    }
    if (stage.pick) {
      const { prefix, control, draws } = stage.pick;
      const outcomes = [sides[0], "Draw", sides[1]].map((label, outcome) => ({ pick: "1X2"[outcome], label }));
      const options = control === "score" ? undefined : outcomes.filter(({ pick }) => draws || pick !== "X");
      prompts.push({ control, title, sides, options, draws, questions: [prefix + title] });
      const outcome = this.pickedOutcome(prefix + title, control);
      if (outcome !== "X") return { 1: sides[0], 2: sides[1] }[outcome];
    }
    const asked = stage.pick ? "Who wins after that draw?" : "Who wins?";
    prompts.push({ control: "choice", title: asked, questions: [question], options: teamOptions(sides) });
    return sides.find((team) => team === this.draft.get(question)[0]);
  }

  pickedOutcome(question, control) {
    const [pick] = this.draft.get(question);
    if (!pick || control !== "score") return pick;
    const [first, second] = this.draft.goals(question);
    return "1X2"[1 - Math.sign(first - second)];
  }
}
