// One control for each kind of prompt. A control reads and writes `draft.picks`: for each question, a list of texts.

const MOST_GOALS = 20;
const GOAL_BUTTONS = 5;
const MOST_OPTION_BUTTONS = 4;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== null));
  return made;
}

// `key` finds the button again after the page is redrawn, so that the keyboard keeps its place.
function toggle(key, label, pressed, press, disabled = false) {
  const button = element("button", { type: "button", disabled, onclick: press }, label);
  button.setAttribute("aria-pressed", pressed);
  button.dataset.key = key;
  return button;
}

function promptBox(title, remark, ...controls) {
  const heading = element("div", { className: "heading" }, title, element("span", { className: "note" }, remark ?? ""));
  return element("div", { className: "prompt" }, heading, ...controls);
}

// The last button counts on from its number, for the rare big score.
function goalsRow(question, sides, side, draft) {
  const goals = draft.goals(question);
  const last = GOAL_BUTTONS - 1;
  const buttons = Array.from({ length: GOAL_BUTTONS }, (_, number) => {
    const counting = number === last && goals[side] !== null && goals[side] >= last;
    const next = counting ? Math.min(goals[side] + 1, MOST_GOALS) : number;
    const label = number < last ? `${number}` : `${counting ? goals[side] : last}+`;
    const press = () => draft.setGoals(question, side, next);
    const button = toggle(`${question}|${side}|${number}`, label, counting || goals[side] === number, press);
    button.setAttribute("aria-label", `${sides[side]} ${label}`);
    return button;
  });
  return element("div", { className: "goals" }, element("span", {}, sides[side]), ...buttons);
}

function scoreControl(prompt, draft) {
  const [question] = prompt.questions;
  const rows = [0, 1].map((side) => goalsRow(question, prompt.sides, side, draft));
  return promptBox(prompt.title, prompt.when, ...rows);
}

function choiceControl(prompt, draft, options) {
  const [question] = prompt.questions;
  const [chosen] = draft.get(question);
  if (options.length > MOST_OPTION_BUTTONS) {
    const listed = options.map(({ pick, label }) => new Option(label, pick, false, pick === chosen));
    const onchange = (event) => draft.set(question, event.target.value ? [event.target.value] : []);
    const select = element("select", { onchange, ariaLabel: prompt.title }, new Option("Choose…", ""), ...listed);
    select.dataset.key = question;
    return promptBox(prompt.title, prompt.when, select);
  }
  const buttons = options.map(({ pick, label }) =>
    toggle(`${question}|${pick}`, label, pick === chosen, () => draft.set(question, pick === chosen ? [] : [pick])),
  );
  return promptBox(prompt.title, prompt.when, element("div", { className: "options even" }, ...buttons));
}

function severalControl(prompt, draft, options) {
  const [question] = prompt.questions;
  const chosen = draft.get(question);
  const buttons = options.map(({ pick, label }) => {
    const held = chosen.includes(pick);
    const kept = prompt.count === 1 ? [] : chosen;
    const press = () => draft.set(question, held ? chosen.filter((other) => other !== pick) : [...kept, pick]);
    return toggle(`${question}|${pick}`, label, held, press, !held && kept.length >= prompt.count);
  });
  const remark = options.length ? `${chosen.length} of ${prompt.count}` : "Fill in the round before";
  return promptBox(prompt.title, remark, element("div", { className: "options" }, ...buttons));
}

// Tapping a team gives it the next free place; tapping it again frees that place.
function orderControl(prompt, draft, options) {
  const placed = prompt.questions.map((question) => draft.get(question)[0]);
  const buttons = options.map(({ pick, label }) => {
    const place = placed.indexOf(pick);
    const free = placed.indexOf(undefined);
    const press = () => draft.set(prompt.questions[place >= 0 ? place : free], place >= 0 ? [] : [pick]);
    const text = place >= 0 ? `${prompt.places[place]}: ${label}` : label;
    const button = toggle(`${prompt.questions[0]}|${pick}`, text, place >= 0, press, place < 0 && free < 0);
    return { button, position: place >= 0 ? place : placed.length };
  });
  buttons.sort((first, second) => first.position - second.position);
  const remark = `Tap in order, best first: ${placed.filter(Boolean).length} of ${placed.length}`;
  const list = element("div", { className: "options stacked" }, ...buttons.map(({ button }) => button));
  return promptBox(prompt.title, remark, list);
}

function textControl(prompt, draft) {
  const [question] = prompt.questions;
  const inputs = Array.from({ length: prompt.count }, (_, number) =>
    element("input", {
      value: draft.get(question)[number] ?? "",
      placeholder: prompt.hint,
      ariaLabel: prompt.title,
      inputMode: prompt.control === "number" ? "decimal" : "text",
      maxLength: 100,
      oninput: () => draft.type(question, inputs.map((input) => input.value.trim()).filter(Boolean)),
    }),
  );
  inputs.forEach((input, number) => (input.dataset.key = `${question}|${number}`));
  return promptBox(prompt.title, prompt.when, ...inputs);
}

// The third chance is what the other two leave, so that they always add up.
function chancesControl(prompt, draft) {
  const [question] = prompt.questions;
  const held = draft.get(question)[0]?.split("/") ?? ["", "", ""];
  const oninput = () => {
    const [first, draw] = inputs.map((input) => input.valueAsNumber);
    const rest = Math.round((100 - first - draw) * 10) / 10;
    const fits = first >= 0 && draw >= 0 && rest >= 0;
    inputs[2].value = fits ? rest : "";
    draft.type(question, fits ? [`${first}/${draw}/${rest}`] : []);
  };
  const inputs = held.map((value, outcome) =>
    element("input", { type: "number", min: 0, max: 100, value, oninput, readOnly: outcome === 2 }),
  );
  inputs.forEach((input, outcome) => (input.dataset.key = `${question}|${outcome}`));
  const labels = [prompt.sides[0], "Draw", prompt.sides[1]].map((label, outcome) =>
    element("label", { className: "note" }, `${label}, %`, inputs[outcome]),
  );
  return promptBox(prompt.title, prompt.when, element("div", { className: "chances" }, ...labels));
}

const CONTROLS = {
  score: scoreControl,
  choice: choiceControl,
  several: severalControl,
  order: orderControl,
  text: textControl,
  number: textControl,
  chances: chancesControl,
};
