// The playground: keeps the text, asks the server, and shows what it says.
import { createEditor } from "./editor.js";
import { element, render } from "./views.js";

const $ = (id) => document.getElementById(id);
const storageKey = "teaser.text";
let running = null; // the controller of the run in progress
let hints = 0;

// ask posts a request, and reads lines of progress until the view comes.
async function ask(job, request, signal, onProgress) {
  const response = await fetch(`api/${job}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request), signal });
  if (!response.ok) throw new Error(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let pending = ""; ; ) {
    const { value, done } = await reader.read();
    if (done) throw new Error("The server stopped before it had an answer.");
    const lines = (pending + value).split("\n");
    pending = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.view) return message.view;
      onProgress?.(message.progress);
    }
  }
}

function showProgress({ done, units, words }) {
  if (units > 0) Object.assign($("progress"), { max: units, value: done });
  $("status").textContent = `Working… ${words}`;
}

async function run(job) {
  running?.abort();
  const controller = (running = new AbortController());
  const text = editor.text();
  $("stop").disabled = $("progress").hidden = false;
  $("progress").removeAttribute("value");
  $("status").textContent = "Working…";
  $("output").replaceChildren();
  let outcome = "Done.";
  try {
    const view = await ask(job === "hint" ? "explain" : job, { text, hints: job === "hint" ? ++hints : 0 }, controller.signal, showProgress);
    const { elements, marks } = render(view, { fetchClass: (member) => ask("class", { text, member }), goTo: editor.goTo });
    $("output").replaceChildren(...elements);
    if (text === editor.text()) editor.mark(marks);
    if (job === "hint") $("output").lastChild?.scrollIntoView({ block: "nearest" });
    if (job === "hint" && (view.derived?.length ?? 0) < hints) outcome = "There are no more hints.";
  } catch (error) {
    outcome = controller.signal.aborted ? "Stopped. The run is incomplete, so it has no result." : error.message;
  }
  if (running !== controller) return;
  if (document.activeElement === $("stop")) $(job).focus();
  running = null;
  $("stop").disabled = $("progress").hidden = true;
  $("status").textContent = outcome;
  $("status").scrollIntoView({ block: "nearest" });
}

const fragmentOf = (text) => `#${new URLSearchParams({ text })}`;
const linkedText = () => new URLSearchParams(location.hash.slice(1)).get("text");

// Storage can be switched off or full. The address still carries the text.
function stored(text) {
  try {
    return text === undefined ? localStorage.getItem(storageKey) : localStorage.setItem(storageKey, text);
  } catch {
    return null;
  }
}

function keep(text) {
  hints = 0;
  stored(text);
  try {
    history.replaceState(null, "", fragmentOf(text));
  } catch {
    // Some browsers ration changes of address. The next edit, or Copy link, makes up for it.
  }
}

async function copyLink() {
  keep(editor.text());
  try {
    await navigator.clipboard.writeText(location.href);
    $("status").textContent = "The link is copied. It opens this text wherever `teaser serve` is running.";
  } catch {
    $("status").textContent = "Copy the address from the address bar: it carries this text.";
  }
}

const library = await (await fetch("api/library")).json();
const textOf = (name) => library.find((entry) => entry.name === name)?.text;
for (const kind of new Set(library.map((entry) => entry.kind))) {
  const options = library.filter((entry) => entry.kind === kind).map((entry) => new Option(entry.title, entry.name));
  $("library").append(element("optgroup", { label: kind }, options));
}

const editor = createEditor($("editor"), {
  text: linkedText() ?? stored() ?? textOf("square-dance"),
  onChange: keep,
  onRun: () => run("solve"),
  lint: (text) => ask("lint", { text }).then((view) => view.mistakes ?? [], () => []),
});

for (const job of ["solve", "check", "explain", "hint", "audit"]) $(job).onclick = () => run(job);
$("stop").onclick = () => running?.abort();
$("link").onclick = copyLink;
$("library").onchange = ({ target }) => {
  if (!target.value) return;
  running?.abort();
  editor.replace(textOf(target.value));
  $("output").replaceChildren();
  $("status").textContent = "Undo in the editor (Ctrl+Z) brings your own text back.";
};
addEventListener("hashchange", () => linkedText() !== null && editor.replace(linkedText()));
