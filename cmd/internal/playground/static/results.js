// Runs jobs, and says truly how each went.
import { $, button, download, element, words } from "./dom.js";
import { ask } from "./transport.js";
import { refocus, render } from "./views.js";

export function say(text, isTrouble = false) {
  $("status").replaceChildren(...words(text));
  $("status").className = isTrouble ? "trouble" : "";
}

// createResults takes the editor, and functions that give the next request, name a file, and open a text.
export function createResults({ editor, request, fileName, open }) {
  let running = null; // the controller of the run in progress
  let shownFor = null; // the request that the output is about
  let hints = 0;

  const isCurrent = () => shownFor === JSON.stringify(request());

  function markIfStale() {
    const isStale = shownFor !== null && !isCurrent();
    if (!running && isStale !== $("output").classList.contains("stale")) say(isStale ? "Out of date: this is for the text, or the options, as they were." : "");
    $("output").classList.toggle("stale", isStale);
  }

  function show(elements, asked) {
    $("output").replaceChildren(...elements);
    shownFor = asked && JSON.stringify(asked);
    $("output").classList.remove("stale");
  }

  // work returns a view, or nothing once it has said why there is none.
  async function work(job, asked) {
    running?.abort();
    const controller = (running = new AbortController()), pressed = document.activeElement;
    let soFar = "", view;
    $("stop").disabled = $("progress").hidden = false;
    $("progress").removeAttribute("value");
    say("Working…");
    $("status").scrollIntoView({ block: "nearest" });
    try {
      view = await ask(job, asked, controller.signal, ({ done, units, words }) => {
        if (units > 0) Object.assign($("progress"), { max: units, value: done });
        say(`Working… ${(soFar = words)}`);
      });
    } catch (error) {
      if (running === controller) say(controller.signal.aborted ? `Stopped, and so incomplete${soFar && ": " + soFar}.` : error.message, true);
    }
    if (running !== controller) return null;
    if (document.activeElement === $("stop")) pressed.focus();
    running = null;
    $("stop").disabled = $("progress").hidden = true;
    return view;
  }

  // conclude says how a job went, and reports whether that was well.
  function conclude(view, done) {
    const errors = (view.mistakes ?? []).filter((m) => m.severity === "error").length;
    if (errors > 0) say(errors === 1 ? "There is a mistake to mend." : `There are ${errors} mistakes to mend.`, true);
    else say(view.trouble ?? done, Boolean(view.trouble));
    return errors === 0 && !view.trouble;
  }

  async function save(asked, format) {
    const view = await work("download", { ...asked, format });
    if (view && conclude(view, "Downloaded.")) download(fileName(format), view.file);
  }

  function extras(job, view, asked) {
    const row = (...buttons) => element("div", { className: "downloads" }, buttons);
    if (job === "solve" && view.cards && !view.trouble) {
      const formats = ["svg", "csv", "json"].map((format) => button(format.toUpperCase(), () => save(asked, format), { name: format }));
      return row("Download all: ", formats, button("Print", () => print()));
    } else if (job === "compose" && view.file) {
      return [row(button("Open it as a new draft", () => open(view.file.text), { name: "adopt" })),
        element("details", {}, element("summary", {}, "Its text"), element("pre", {}, view.file.text))];
    } else if (job === "sheet" && view.file) {
      const href = URL.createObjectURL(new Blob([view.file.text], { type: view.file.type }));
      return [element("p", {}, "The sheet has the puzzle, and its answer on a page of its own."),
        row(element("a", { href, target: "_blank" }, "Open it, to print"), button("Download", () => download(fileName("html"), view.file), { name: "html" }))];
    }
  }

  // markMargin gives each verdict a button, which brings the report back if something else has taken its place.
  function markMargin(view, { elements, steps }, asked) {
    editor.mark(view.judged.map(({ line, verdict }, i) => ({ line, verdict, open() {
      if (!steps[i].isConnected) show(elements, asked), say("");
      steps[i].open = true;
      (steps[i].querySelector("summary") ?? steps[i]).focus();
      steps[i].scrollIntoView({ block: "nearest" });
    } })));
  }

  async function run(job, more = {}, asked = request(), pressed = null) {
    const hinted = job === "hint", isPaging = pressed !== null;
    if (!hinted && !isPaging) show([], null);
    const view = await work(hinted ? "explain" : job, { ...asked, ...more, hints: hinted ? hints + 1 : 0 });
    if (!view) return;
    const rendered = render(view, {
      hinted,
      extras: extras(job, view, asked),
      goTo: (m) => (m.field ? ($("options").open = true, $(m.field).focus()) : editor.goTo(m)),
      fetchClass: (member, from) => ask("class", { ...asked, member, from }),
      turn: (from, className) => run(job, { from }, asked, className),
    });
    show(rendered.elements, asked);
    const given = view.derived?.length ?? 0;
    const wentWell = conclude(view, hinted && given <= hints ? "There are no more hints." : "Done.");
    if (hinted && wentWell && isCurrent()) hints = given;
    if (job === "check" && view.judged && isCurrent()) markMargin(view, rendered, asked);
    markIfStale();
    if (isPaging) return refocus($("output").querySelector(":scope > .pager") ?? $("output"), pressed);
    const newest = hinted && wentWell && ($("output").querySelector(".conclusion") ?? $("output").querySelector(".current"));
    if (newest) newest.scrollIntoView({ block: "nearest" });
    else $("status").scrollIntoView({ block: "start" });
  }

  return {
    run,
    stop: () => running?.abort(),
    changed() {
      hints = 0;
      markIfStale();
    },
    clear() {
      running?.abort();
      running = null;
      $("stop").disabled = $("progress").hidden = true;
      hints = 0;
      show([], null);
    },
  };
}
