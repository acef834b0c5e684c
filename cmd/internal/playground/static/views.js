// Turns the server's answers into elements. Text goes in as text, never as markup.

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const paragraphs = (lines) => (lines ?? []).map((line) => element(line.includes("\n") ? "pre" : "p", {}, line));
const badge = (word) => element("span", { className: `verdict ${word}` }, word);
const drawing = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
const figure = (card) => element("figure", { className: "card" }, card.caption, drawing(card.svg));
const rules = (list) => element("ul", {}, (list ?? []).map((r) => element("li", {}, `line ${r.line}: `, element("code", {}, r.text))));

// classCard is a class's least member. Pressing it shows the others.
function classCard(card, fetchClass) {
  const others = element("div", { className: "class" });
  const button = element("button", { className: "card", ariaExpanded: "false" }, `${card.caption} ▸`, drawing(card.svg));
  button.onclick = async () => {
    button.ariaExpanded = String(!others.isConnected);
    if (others.isConnected) return others.remove();
    button.after(others);
    others.replaceChildren("Working…");
    try {
      const view = await fetchClass(card.member);
      others.replaceChildren(...paragraphs(view.lines), element("div", { className: "cards" }, (view.cards ?? []).map(figure)));
    } catch (error) {
      others.replaceChildren(error.message);
    }
  };
  return button;
}

function judged(step) {
  const head = [badge(step.verdict), ` line ${step.line}: `, element("code", {}, step.text)];
  const body = [paragraphs(step.before), step.svg && figure(step), paragraphs(step.after)].flat().filter(Boolean);
  if (body.length === 0) return element("div", { className: "step", tabIndex: -1 }, head);
  return element("details", { className: "step", tabIndex: -1 }, element("summary", {}, head), body);
}

function candidates({ columns, cells }, count) {
  const row = (tag, texts) => element("tr", {}, texts.map((text) => element(tag, {}, text)));
  const more = count > cells.length && element("caption", {}, `and ${count - cells.length} more`);
  return element("table", { className: "candidates" }, more, row("th", columns), cells.map((texts) => row("td", texts)));
}

function derived(step) {
  const cases = (step.cases ?? []).filter((c) => c.steps).map((c) => element("div", {}, `If ${c.condition}:`, c.steps.map(derived)));
  return element("div", { className: "step" },
    element("p", {}, element("b", {}, `${step.number}. `), step.why),
    step.working && element("pre", {}, step.working.join("\n")),
    step.table && candidates(step.table, step.rows),
    cases,
    step.then && paragraphs([step.then]));
}

// render returns the elements of a view, and a mark in the margin for each step that it judges.
export function render(view, { fetchClass, goTo }) {
  const steps = (view.judged ?? []).map(judged);
  const marks = (view.judged ?? []).map(({ line, verdict }, i) => ({
    line,
    verdict,
    open() {
      steps[i].open = true;
      steps[i].focus();
      steps[i].scrollIntoView({ block: "nearest" });
    },
  }));
  const mistakes = (view.mistakes ?? []).filter((m) => m.severity === "error").map((m) =>
    element("button", { className: "mistake", onclick: () => goTo(m) }, `Line ${m.line}, column ${m.column}: ${m.message}`));
  const elements = [
    view.title && element("h2", {}, view.title),
    mistakes,
    paragraphs(view.lines),
    view.cards && element("div", { className: "cards" }, view.cards.map((card) => (card.member ? classCard(card, fetchClass) : figure(card)))),
    (view.lists ?? []).flatMap((list) => [...paragraphs([list.lead]), rules(list.rules)]),
    steps,
    (view.derived ?? []).map(derived),
    view.conclusion && element("p", {}, element("b", {}, view.conclusion)),
    view.concluded && element("div", { className: "cards" }, view.concluded.map(figure)),
  ];
  return { elements: elements.flat().filter(Boolean), marks };
}
