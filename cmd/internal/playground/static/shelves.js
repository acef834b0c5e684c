// The dialogs from which a text is opened: the library, and the drafts.
import { $, button, element } from "./dom.js";
import * as drafts from "./drafts.js";

const kinds = { teasers: "Teasers", squares: "Squares", derivations: "Arguments", counts: "Counts", hard: "Hard ones" };

export function libraryShelf(library, open) {
  const pick = (entry) => () => ($("library-shelf").close(), open(entry.text));
  const item = (entry) => element("li", {}, button([
    element("b", {}, entry.title), " ", element("i", {}, entry.source), element("span", {}, entry.statement),
  ], pick(entry), { className: "entry", name: entry.name }));
  const order = (kind) => Object.keys(kinds).indexOf(kind);
  function fill() {
    const wanted = $("search").value.toLowerCase().split(/\s+/);
    const has = (e) => wanted.every((word) => `${e.name} ${e.title} ${e.source} ${e.statement}`.toLowerCase().includes(word));
    const found = library.filter(has);
    const sections = [...new Set(found.map((e) => e.kind))].sort((a, b) => order(a) - order(b)).flatMap((kind) =>
      [element("h3", {}, kinds[kind] ?? kind), element("ul", {}, found.filter((e) => e.kind === kind).map(item))]);
    $("entries").replaceChildren(...(found.length > 0 ? sections : ["No puzzle has those words."]));
  }
  $("search").oninput = fill;
  $("library").onclick = () => (fill(), $("library-shelf").showModal());
}

export function draftShelf({ open, renamed }) {
  let deleted = null;
  function item(draft) {
    const name = element("input", { value: draft.name, ariaLabel: "Name of the draft" });
    name.onchange = () => name.value.trim() && renamed(drafts.rename(draft, name.value.trim()));
    const remove = () => (drafts.remove((deleted = draft)), fill(), $("draft-list").querySelector("button").focus());
    return element("li", { className: "draft" }, name,
      button("Open", () => ($("draft-shelf").close(), open(draft.text, draft.id)), { className: "open" }),
      button("Delete", remove, { className: "delete" }),
      element("span", {}, new Date(draft.updated).toLocaleString(), " · ", element("code", {}, draft.text.slice(0, 80))));
  }
  function fill() {
    const restore = () => (drafts.rename(deleted, deleted.name), (deleted = null), fill());
    const all = drafts.list();
    $("draft-list").replaceChildren(element("div", {},
      deleted && button(`Bring back “${deleted.name}”`, restore, { className: "restore" }),
      all.length > 0 ? element("ul", {}, all.map(item)) : element("p", {}, "There are none yet. Whatever you edit becomes one.")));
  }
  $("drafts").onclick = () => (fill(), $("draft-shelf").showModal());
}
