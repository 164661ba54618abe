// What has been picked so far. It is kept in the browser, so that closing the page loses nothing.

class Draft {
  // `changed` hears whether the prompts have to be drawn again.
  constructor(storageKey, changed) {
    this.storageKey = storageKey;
    this.changed = changed;
    this.name = "";
    this.picks = {};
    this.halfScores = {}; // scores of which only one side has been tapped
    this.following = {}; // picks that follow from the others
    try {
      Object.assign(this, JSON.parse(localStorage.getItem(storageKey)));
    } catch {
      // A browser that forbids storage still fills in the form.
    }
  }

  store() {
    try {
      const { name, picks, halfScores } = this;
      localStorage.setItem(this.storageKey, JSON.stringify({ name, picks, halfScores }));
    } catch {
      // As above.
    }
  }

  get(question) {
    return [this.following, this.picks].find((held) => Object.hasOwn(held, question))?.[question] ?? [];
  }

  set(question, picks) {
    this.picks[question] = picks;
    this.changed(true);
  }

  type(question, picks) {
    this.picks[question] = picks;
    this.changed(false);
  }

  goals(question) {
    return this.get(question)[0]?.split("-").map(Number) ?? this.halfScores[question] ?? [null, null];
  }

  setGoals(question, side, number) {
    const goals = [...this.goals(question)];
    goals[side] = number;
    this.halfScores[question] = goals;
    this.set(question, goals.includes(null) ? [] : [goals.join("-")]);
  }
}
