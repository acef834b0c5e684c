// Shows an explanation: its steps, and beside them a figure that follows the one in hand.
import { button, drawing, element, paragraph, words } from "./dom.js";

function candidates({ columns, cells }, count) {
  const row = (tag, texts) => element("tr", {}, texts.map((text) => element(tag, {}, text)));
  const more = count > cells.length && element("caption", {}, `and ${count - cells.length} more`);
  const table = element("table", { className: "candidates" }, more, row("th", columns), cells.map((texts) => row("td", texts)));
  return element("div", { className: "wide", tabIndex: 0 }, table);
}

const knowing = (known, decisions) =>
  new Map([...known, ...(decisions ?? []).filter((d) => d.value).map((d) => [d.cell, d.value])]);

// setOut returns the elements of some steps. It adds each to stops, with the values that are known once it is made.
function setOut(steps, known, stops) {
  return steps.map((step) => {
    const stop = { step, element: element("div", { className: "step", tabIndex: 0 }) };
    stops.push(stop);
    const cases = (step.cases ?? []).filter((c) => c.steps).map((c) =>
      element("div", {}, element("p", {}, words(`If ${c.condition}:`)), setOut(c.steps, knowing(known, c.decides), stops)));
    stop.known = known = knowing(known, step.decides);
    stop.element.append(...[
      element("p", {}, element("b", {}, `${step.number}. `), words(step.why)),
      step.working && element("pre", {}, step.working.join("\n")),
      step.table && candidates(step.table, step.rows),
      cases,
      step.then && paragraph(step.then),
    ].flat().filter(Boolean));
    return stop.element;
  });
}

function mark(figure, { step, known }) {
  for (const cell of figure?.querySelectorAll("[data-cell]") ?? []) {
    const index = Number(cell.dataset.cell), text = cell.lastElementChild;
    cell.dataset.given ??= text.textContent;
    text.textContent = cell.dataset.given || (known.get(index) ?? "");
    cell.classList.toggle("uses", step.uses?.includes(index) ?? false);
    cell.classList.toggle("decides", step.decides?.some((d) => d.cell === index) ?? false);
  }
}

// argument starts at the first step, or with atLast at the last that is outside any case.
export function argument(view, atLast) {
  const stops = [], steps = setOut(view.derived, new Map(), stops), figure = drawing(view.figure);
  const place = element("span", { ariaLive: "polite" });
  let at = 0;
  function go(to, moving) {
    stops[at].element.classList.remove("current");
    at = Math.max(0, Math.min(to, stops.length - 1));
    stops[at].element.classList.add("current");
    place.textContent = `Step ${stops[at].step.number}`;
    mark(figure, stops[at]);
    if (moving) stops[at].element.firstChild.scrollIntoView({ block: "nearest" });
  }
  stops.forEach((stop, i) => stop.element.addEventListener("focusin", (event) => (event.stopPropagation(), go(i))));
  const key = element("p", { className: "key" }, element("span", { className: "uses" }, "uses"), " ",
    element("span", { className: "decides" }, "decides"));
  const controls = element("div", { className: "stepper" },
    button("◂", () => go(at - 1, true), { ariaLabel: "Step back" }), place,
    button("▸", () => go(at + 1, true), { ariaLabel: "Step on", className: "on" }));
  go(atLast ? stops.findIndex((stop) => stop.element === steps.at(-1)) : 0);
  return element("div", { className: "argument" },
    element("aside", {}, figure, element("div", {}, controls, figure && key)), element("div", { className: "steps" }, steps));
}
