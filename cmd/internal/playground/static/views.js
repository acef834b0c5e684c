// Turns what a job returns into elements.
import { argument } from "./argument.js";
import { button, drawing, element, paragraphs, words } from "./dom.js";

const badge = (word) => element("span", { className: `verdict ${word}` }, word);
const figure = (card) => element("figure", { className: "card" }, card.caption, drawing(card.svg));
const rule = (r) => element("li", {}, `line ${r.line}: `, element("code", {}, r.text));
const number = (n) => n.toLocaleString("en");

// pager calls turn with how many to pass over.
function pager({ from, size, total, more }, shown, turn) {
  const step = (text, to, can, className) => button(text, () => turn(to, className), { disabled: !can, className });
  return element("div", { className: "pager" },
    step("Previous", Math.max(0, from - size), from > 0, "previous"),
    step("Next", from + size, more, "next"),
    total && step("Last", Math.floor((total - 1) / size) * size, more, "last"),
    element("span", {}, `${number(from + 1)} to ${number(from + shown)}`, total && ` of ${number(total)}`));
}

// refocus keeps the keyboard's place when a page is turned.
export const refocus = (parent, className) =>
  (parent.querySelector(`.${className}:enabled`) ?? parent.querySelector(".pager :enabled"))?.focus({ preventScroll: true });

function answers({ answerLabel, answers: all }) {
  const size = 50, box = element("div", { className: "answer" });
  function turn(from, pressed) {
    const some = all.slice(from, from + size);
    const paging = { from, size, total: all.length, more: from + size < all.length };
    box.replaceChildren(element("p", { className: all.length > 3 ? "many" : "" }, `${answerLabel}: `, element("b", {}, some.join(", "))),
      all.length > size ? pager(paging, some.length, turn) : "");
    if (pressed) refocus(box, pressed);
  }
  turn(0);
  return box;
}

// classCard is a class's least member. Pressing it shows the others.
function classCard(card, fetchClass) {
  const others = element("div", { className: "class" });
  const opener = element("button", { className: "card", ariaExpanded: "false" }, `${card.caption} ▸`, drawing(card.svg));
  async function turn(from, pressed) {
    try {
      const view = await fetchClass(card.member, from);
      others.replaceChildren(element("div", {}, paragraphs(view.lines), view.paging && pager(view.paging, view.cards.length, turn),
        element("div", { className: "cards" }, (view.cards ?? []).map(figure))));
      if (pressed) refocus(others, pressed);
    } catch (error) {
      others.replaceChildren(...words(error.message));
    }
  }
  opener.onclick = () => {
    opener.ariaExpanded = String(!others.isConnected);
    if (others.isConnected) return others.remove();
    opener.after(others);
    others.replaceChildren("Working…");
    turn(0);
  };
  return opener;
}

function judged(step) {
  const head = [badge(step.verdict), ` line ${step.line}: `, element("code", {}, step.text)];
  const body = [paragraphs(step.before), step.svg && figure(step), paragraphs(step.after)].flat(2).filter(Boolean);
  if (body.length === 0) return element("div", { className: "step", tabIndex: -1 }, head);
  return element("details", { className: "step" }, element("summary", {}, head), body);
}

function mistake(m, goTo) {
  const where = m.field ? `In “${m.field}”` : `Line ${m.line}, column ${m.column}`;
  const kind = m.severity === "warning" ? ", a warning" : "";
  return button([`${where}${kind}: `, words(m.message)], () => goTo(m), { className: `mistake ${m.severity}` });
}

// render returns the elements of a view, and those of the steps that it judges.
export function render(view, { fetchClass, goTo, turn, extras, hinted }) {
  const steps = (view.judged ?? []).map(judged);
  const isShown = (line) => line !== view.trouble && !(view.answers && line.startsWith(`${view.answerLabel}: `));
  const conclusion = view.conclusion && element("p", { className: "conclusion" }, element("b", {}, words(view.conclusion)));
  const elements = [
    view.title && element("h2", {}, view.title),
    view.source && element("p", { className: "source" }, view.source),
    (view.mistakes ?? []).map((m) => mistake(m, goTo)),
    view.answers && answers(view),
    paragraphs(view.lines?.filter(isShown)),
    view.judged && conclusion,
    extras,
    view.paging && pager(view.paging, view.cards.length, turn),
    view.cards && element("div", { className: "cards" }, view.cards.map((card) => (card.member ? classCard(card, fetchClass) : figure(card)))),
    (view.lists ?? []).map((list) => [paragraphs([list.lead]), list.rules?.length > 0 && element("ul", {}, list.rules.map(rule))]),
    steps,
    view.derived && argument(view, hinted),
    !view.judged && conclusion,
    view.concluded && element("div", { className: "cards" }, view.concluded.map(figure)),
  ];
  return { elements: elements.flat(Infinity).filter(Boolean), steps };
}
