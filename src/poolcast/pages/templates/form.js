// Draws the form from its description, and turns the draft into the entry that is handed in.

const form = JSON.parse(document.getElementById("form").textContent);
const draft = new Draft(`poolcast: ${form.title}: ${form.competition}`, update);
const [nameInput, textBox] = ["name", "text"].map((id) => document.getElementById(id));
const drawn = new Map(); // each prompt's element, with what it was drawn from
let entryRows = [];

function optionsOf(prompt) {
  const among = prompt.among ? draft.get(prompt.among) : null;
  const without = prompt.without ? draft.get(prompt.without) : [];
  return (prompt.options ?? []).filter(({ pick }) => (!among || among.includes(pick)) && !without.includes(pick));
}

// A pick lapses when it is no longer on offer, as when its team has been knocked out a round earlier.
function dropLapsed(prompt) {
  if (!prompt.options?.length && !prompt.among && prompt.control !== "several") return;
  const offered = optionsOf(prompt).map(({ pick }) => pick);
  for (const question of prompt.questions) {
    draft.picks[question] = draft.get(question).filter((pick) => offered.includes(pick));
  }
}

function currentSections() {
  draft.following = {};
  const sections = [...form.sections];
  if (form.bracket) {
    const bracket = new Bracket(form.bracket, draft);
    draft.following = bracket.following;
    sections.splice(form.bracket.position, 0, ...bracket.sections);
  }
  sections.forEach((section) => section.prompts.forEach(dropLapsed));
  return sections;
}

function promptElement(prompt, key) {
  const options = optionsOf(prompt);
  const picks = prompt.questions.map((question) => [draft.get(question), draft.halfScores[question]]);
  const source = JSON.stringify([prompt.title, prompt.waiting, options, picks]);
  if (drawn.get(key)?.source !== source) {
    const box = prompt.waiting
      ? promptBox(prompt.title, prompt.waiting)
      : CONTROLS[prompt.control](prompt, draft, options);
    drawn.set(key, { source, box });
  }
  return drawn.get(key).box;
}

// Only what has changed is replaced, so that the page does not jump under a finger.
function setChildren(parent, children) {
  children.forEach((child, number) => {
    const old = parent.children[number];
    if (old !== child) old ? old.replaceWith(child) : parent.append(child);
  });
  while (parent.children.length > children.length) parent.lastElementChild.remove();
}

function draw(sections) {
  const focused = document.activeElement?.dataset.key;
  const main = document.getElementById("sections");
  sections.forEach((section, number) => {
    if (!main.children[number]) {
      const heading = element("h2", {}, section.title);
      main.append(element("section", {}, heading, element("div", { className: "card" })));
    }
    const boxes = section.prompts.map((prompt, row) => promptElement(prompt, `${number} ${row}`));
    setChildren(main.children[number].lastElementChild, boxes);
  });
  if (focused) main.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

function breaches(prompts) {
  const over = form.limits.filter(({ weights, most }) => {
    const held = weights.filter(([question, pick]) => draft.get(question).includes(pick));
    return held.reduce((sum, [, , weight]) => sum + weight, 0) > most + 1e-9;
  });
  const drawnScores = prompts.filter((prompt) => {
    if (prompt.control !== "score" || prompt.draws) return false;
    const [first, second] = draft.goals(prompt.questions[0]);
    return first !== null && first === second;
  });
  return [
    ...over.map(({ breach }) => breach),
    ...drawnScores.map(({ title }) => `${title} cannot be a draw, since shoot-out goals count.`),
  ];
}

function report(prompts) {
  const slots = prompts.flatMap((prompt) => prompt.questions.map((question) => [question, prompt.count || 1]));
  const wanted = slots.reduce((sum, [, count]) => sum + count, 0);
  const made = slots.reduce((sum, [question, count]) => sum + Math.min(draft.get(question).length, count), 0);
  const broken = breaches(prompts);
  const problems = [...broken];
  if (!draft.name) problems.push("Type your name at the top.");
  if (made < wanted) problems.push(`Still empty: ${wanted - made} of ${wanted}.`);
  document.getElementById("problems").replaceChildren(...problems.map((text) => element("li", {}, text)));
  const progress = document.getElementById("progress");
  progress.textContent = broken[0] ?? `${made} of ${wanted} picked`;
  progress.className = broken.length ? "warning" : "";
}

function update(redraw) {
  const sections = currentSections();
  const prompts = sections.flatMap((section) => section.prompts);
  if (redraw) draw(sections);
  const questions = [...prompts.flatMap((prompt) => prompt.questions), ...Object.keys(draft.following)];
  entryRows = questions
    .filter((question) => !question.startsWith(ON_THE_PAGE))
    .flatMap((question) => draft.get(question).map((pick) => [question, pick]));
  textBox.value = [`Poolcast entry: ${draft.name}`, ...entryRows.map((row) => row.join(" = "))].join("\n");
  for (const id of ["copy", "save"]) document.getElementById(id).disabled = !draft.name || !entryRows.length;
  report(prompts);
  draft.store();
}

// Text that a spreadsheet would run as a formula gets a leading apostrophe, which the importer takes off.
function csvCell(text) {
  return `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}

function saveFile() {
  const rows = [["contestant", "question", "pick"], ...entryRows.map((row) => [draft.name, ...row])];
  const text = rows.map((row) => `${row.map(csvCell).join(",")}\n`).join("");
  const href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
  element("a", { href, download: `${draft.name}.csv` }).click();
}

async function copyText() {
  const said = document.getElementById("said");
  textBox.select();
  try {
    await navigator.clipboard.writeText(textBox.value);
    said.textContent = "Copied. Paste it in a message to the organiser.";
  } catch {
    said.textContent = "This browser will not copy for you. The text is selected: copy it yourself.";
  }
}

nameInput.value = draft.name;
nameInput.oninput = () => {
  draft.name = nameInput.value.trim();
  update(false);
};
document.getElementById("copy").onclick = copyText;
document.getElementById("save").onclick = saveFile;
document.getElementById("no-script").hidden = true;
update(true);
