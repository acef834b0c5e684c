// The playground: ties the text, its drafts and the options to the jobs.
import { $, download, element, words } from "./dom.js";
import * as drafts from "./drafts.js";
import { createEditor } from "./editor.js";
import { createResults, say } from "./results.js";
import { draftShelf, libraryShelf } from "./shelves.js";
import { ask, reach } from "./transport.js";

const mostBytes = 256 << 10;
const load = (name, otherwise) => fetch(name).then((response) => response.json()).catch(() => otherwise);
const [library, functions] = await Promise.all([load("library.json", []), load("functions.json", {})]);

const linkedText = () => new URLSearchParams(location.hash.slice(1)).get("text");

function showInAddress(text) {
  try {
    history.replaceState(null, "", `#${new URLSearchParams({ text })}`);
  } catch {
    // Some browsers ration changes of address. The next edit, or Copy link, makes up for it.
  }
}

drafts.adopt();
let draft = drafts.holding(linkedText() ?? drafts.list()[0]?.text ?? library.find((e) => e.name === "square-dance")?.text ?? "");

function showDraft() {
  $("name").textContent = draft.name;
  $("kept").textContent = draft.unsaved ? "NOT KEPT: this browser will not store it. Use Save." : draft.id ? "kept in Drafts" : "an edit makes it a draft";
  $("kept").className = draft.unsaved ? "trouble" : "";
}

// edited keeps the old draft as well if most of it has gone at one stroke, as when another text is pasted over it.
function edited(text, removed) {
  draft = drafts.save(draft, text, { copy: draft.text.length > 40 && removed > 0.8 * draft.text.length });
  showDraft();
  showInAddress(text);
  results.changed();
}

function open(text, id) {
  if (draft.unsaved && !confirm("Your text could not be kept in this browser. Leave it, all the same?")) return;
  draft = drafts.list().find((d) => d.id === id) ?? drafts.holding(text);
  results.clear();
  showParams([]);
  $("goal").value = $("reveal").value = "";
  editor.open(draft.text);
  showDraft();
  showInAddress(draft.text);
  say("");
}

// openToKeep is for a text that is nowhere else.
function openToKeep(text) {
  open(text);
  if (draft.text === text && !draft.id) (draft = drafts.save(draft, text)), showDraft();
}

const paramFields = () => [...$("params").querySelectorAll("input")];

// showParams gives each param a field, in which an empty value stands for the text's own.
function showParams(params) {
  const old = new Map(paramFields().map((field) => [field.name, field]));
  if ([...old.keys()].join() !== params.map(([name]) => name).join()) {
    $("params").replaceChildren(...params.map(([name]) =>
      element("label", {}, `${name} = `, old.get(name) ?? element("input", { name, type: "number", step: 1 }))));
  }
  paramFields().forEach((field, i) => (field.placeholder = params[i][1]));
}

function request() {
  const text = editor.text();
  const isSet = (field) => field.value !== "" && field.validity.valid && new RegExp(`param\\s+${field.name}(?![\\p{L}\\d_])`, "u").test(text);
  const set = Object.fromEntries(paramFields().filter(isSet).map((field) => [field.name, field.valueAsNumber]));
  return { text, set, goal: $("goal").value, strict: $("strict").checked, pupil: $("pupil").checked };
}

async function lint(text) {
  const view = await ask("lint", { text }).catch(() => null);
  const mistakes = view?.mistakes ?? [];
  if (view && !view.trouble && text === editor.text() && !mistakes.some((m) => m.severity === "error")) showParams(view.params ?? []);
  return mistakes;
}

const fileName = (ending) => `${draft.name.replace(/[^\p{L}\d]+/gu, "-").replace(/^-|-$/g, "").toLowerCase() || "puzzle"}.${ending}`;

const editor = createEditor($("editor"), {
  text: draft.text, functions, lint, words,
  onChange: edited,
  onRun: () => results.run("solve"),
  onHelp: (text) => $("help").replaceChildren(...words(text)),
});
const results = createResults({ editor, request, fileName, open: openToKeep });
showDraft();

async function openFile({ target }) {
  const [file] = target.files;
  try {
    if (file.size > mostBytes) return say("The playground takes a text of up to 256 KB.", true);
    openToKeep(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()).replace(/\r\n?/g, "\n"));
  } catch {
    say("That file is not text in UTF-8.", true);
  } finally {
    target.value = "";
  }
}

async function copyLink() {
  showInAddress(editor.text());
  try {
    await navigator.clipboard.writeText(location.href);
    $("kept").replaceChildren(...words(`The link is copied. It opens this text ${reach}.`));
  } catch {
    $("kept").textContent = "Copy the address from the address bar: it carries this text.";
  }
}

function compose() {
  const seed = $("seed").value === "" ? Math.floor(Math.random() * 1e6) : $("seed").valueAsNumber;
  if ($("seed").reportValidity()) results.run("compose", { reveal: $("reveal").value, seed, fewest: $("fewest").checked, difficulty: $("difficulty").value });
}

for (const job of ["solve", "check", "explain", "hint", "audit"]) $(job).onclick = () => results.run(job);
$("compose").onclick = compose;
$("sheet").onclick = () => results.run("sheet", { argument: $("argued").checked });
$("stop").onclick = results.stop;
$("options").oninput = ({ target }) => {
  if (target.matches("#params *, #strict, #pupil")) editor.mark([]); // the verdicts may now be others
  if (target.matches("#params *, #strict, #pupil, #goal")) results.changed();
};
$("undo").onclick = editor.undo;
$("redo").onclick = editor.redo;
$("link").onclick = copyLink;
$("save").onclick = () => download(fileName("teaser"), { type: "text/plain", text: editor.text() });
$("open").onclick = () => $("file").click();
$("file").onchange = openFile;
$("new").onclick = () => ($("draft-shelf").close(), open(""));
libraryShelf(library, open);
draftShelf({ open, renamed: ({ id, name }) => id === draft.id && ((draft = { ...draft, name }), showDraft()) });
addEventListener("hashchange", () => linkedText() !== null && linkedText() !== editor.text() && open(linkedText()));
addEventListener("beforeunload", (event) => draft.unsaved && event.preventDefault());
addEventListener("beforeprint", () => $("output").querySelectorAll("details").forEach((d) => (d.open = true)));
