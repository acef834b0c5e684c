// The puzzle editor: CodeMirror with highlighting, completion, errors in place, and verdicts in the margin.
import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, redo, undo } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { forEachDiagnostic, linter, nextDiagnostic } from "@codemirror/lint";
import { EditorState, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { drawSelection, EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const words = (text) => new Set(text.split(" "));
const verbs = words("title source param enum let find helper letters minimize maximize keep answer symmetry claim cases case otherwise suppose wlog draw expect");
const operators = words("if then else iff implies or xor and not in divides determines div mod for by true false possible after above domains infinity");

const language = StreamLanguage.define({
  languageData: { commentTokens: { line: "#" } },
  token(stream) {
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^["“][^"”]*["”]?/)) return "string";
    if (stream.match(/^\d+/)) return "number";
    const word = stream.match(/^[\p{L}_][\p{L}\d_]*/u)?.[0];
    if (!word) stream.next();
    else if (verbs.has(word)) return "keyword";
    else if (operators.has(word)) return "atom";
    else if (stream.peek() === ":") return "labelName";
    return null;
  },
});

const highlighting = HighlightStyle.define([
  { tag: tags.keyword, class: "verb" },
  { tag: tags.atom, class: "operator" },
  { tag: tags.comment, class: "comment" },
  { tag: [tags.string, tags.number], class: "literal" },
  { tag: tags.labelName, class: "label" },
]);

class Verdict extends GutterMarker {
  constructor(mark) {
    super();
    this.mark = mark;
  }

  toDOM() {
    const { line, verdict, open } = this.mark;
    this.button = Object.assign(document.createElement("button"), { className: `verdict ${verdict}`, textContent: verdict, ariaLabel: `Line ${line}: ${verdict}`, onclick: open });
    this.button.onblur = () => ((blurred = this), queueMicrotask(() => (blurred = null)));
    return this.button;
  }
}

// A scroll has the margin drawn afresh. A verdict that loses the focus within such an update gets it back.
let blurred = null;
const keepFocus = EditorView.updateListener.of(() => {
  if (document.activeElement === document.body) blurred?.button.focus({ preventScroll: true });
});

const setVerdicts = StateEffect.define();

// An edit anywhere can change any verdict, so it clears them all.
const verdicts = StateField.define({
  create: () => RangeSet.empty,
  update: (old, change) => change.effects.find((e) => e.is(setVerdicts))?.value ?? (change.docChanged ? RangeSet.empty : old),
});

// diagnostic underlines the word at a line and a column, which counts characters from 1.
function diagnostic(doc, { line, column, message, severity }) {
  const row = doc.line(Math.min(line, doc.lines));
  const from = Math.min(row.from + [...row.text].slice(0, column - 1).join("").length, row.to);
  const word = doc.sliceString(from, row.to).match(/^([\p{L}\d_]+|.)/u)?.[0] ?? "";
  return { from: word ? from : Math.max(row.from, from - 1), to: from + word.length, message, severity };
}

const name = /[\p{L}_][\p{L}\d_]*/gu;
const withoutComments = (text) => text.replace(/#.*|["“][^"”\n]*["”]?/g, (skipped) => "#".repeat(skipped.length));

// completer offers the text's own names, the functions with their help, and the language's words.
const completer = (functions, setInCode) => (context) => {
  const typed = context.matchBefore(/[\p{L}_][\p{L}\d_]*/u), text = withoutComments(context.state.doc.toString());
  if ((!typed || typed.text.length < 2) && !context.explicit || text[context.pos - 1] === "#") return null;
  const from = typed?.from ?? context.pos, options = new Map();
  for (const { 0: label, index } of text.matchAll(name)) {
    if (index !== from) options.set(label, { label, type: "variable", boost: 1 });
  }
  for (const label of [...verbs, ...operators]) options.set(label, { label, type: "keyword" });
  for (const [label, help] of Object.entries(functions)) {
    const info = () => {
      const box = document.createElement("div");
      box.append(...setInCode(help));
      return box;
    };
    options.set(label, { label, type: "function", info });
  }
  // A word that is whole already gets no list, so that Enter still starts a line.
  return options.has(typed?.text) && !context.explicit ? null : { from, options: [...options.values()] };
};

// helpAt returns what is wrong on the cursor's line, or else the help of the innermost function round the cursor.
function helpAt(state, functions) {
  const { head } = state.selection.main, line = state.doc.lineAt(head), messages = [];
  forEachDiagnostic(state, (d, from) => line.from <= from && from <= line.to && messages.push(d.message));
  if (messages.length > 0) return messages.join("\n");
  const calls = [];
  for (const { 0: token, 1: called, index } of withoutComments(line.text).matchAll(/([\p{L}\d_]*)\(|\)/gu)) {
    if (line.from + index + (token === ")") > head) break;
    if (token === ")") calls.pop();
    else calls.push(called);
  }
  return functions[calls.findLast((called) => Object.hasOwn(functions, called))] ?? "";
}

// openVerdict opens that of the cursor's line.
function openVerdict({ state }) {
  const { from, to } = state.doc.lineAt(state.selection.main.head);
  state.field(verdicts).between(from, to, (_from, _to, marker) => (marker.mark.open(), false));
  return true;
}

// createEditor takes in words a function that sets what stands between backticks as code.
export function createEditor(parent, { text, functions, words: setInCode, onChange, onRun, onHelp, lint }) {
  function renderMessage() {
    const box = document.createElement("span");
    box.append(...setInCode(this.message));
    return box;
  }
  function updated({ docChanged, changes, state }) {
    let removed = 0;
    changes.iterChangedRanges((from, to) => (removed += to - from));
    if (docChanged) onChange(state.doc.toString(), removed);
    onHelp(helpAt(state, functions));
  }
  const extensions = [
    gutter({ class: "verdicts", markers: (v) => v.state.field(verdicts) }),
    lineNumbers(),
    verdicts,
    keepFocus,
    history(),
    drawSelection(),
    bracketMatching(),
    language,
    syntaxHighlighting(highlighting),
    autocompletion({ override: [completer(functions, setInCode)] }),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "Puzzle text" }),
    keymap.of([
      { key: "Mod-Enter", run: () => (onRun(), true) }, { key: "Alt-Enter", run: openVerdict }, { key: "F8", run: nextDiagnostic },
      ...defaultKeymap, ...historyKeymap,
    ]),
    linter(async ({ state }) => (await lint(state.doc.toString())).map((m) => ({ ...diagnostic(state.doc, m), renderMessage })), { delay: 400 }),
    EditorView.updateListener.of(updated),
  ];
  const view = new EditorView({ parent, doc: text, extensions });
  return {
    text: () => view.state.doc.toString(),
    // open starts a new history, so that Undo never brings one draft's text into another.
    open: (doc) => view.setState(EditorState.create({ doc, extensions })),
    undo: () => undo(view),
    redo: () => redo(view),
    mark(marks) {
      const ranges = marks.map((mark) => new Verdict(mark).range(view.state.doc.line(mark.line).from));
      view.dispatch({ effects: setVerdicts.of(RangeSet.of(ranges, true)) });
      view.dom.querySelector(".cm-gutters").removeAttribute("aria-hidden"); // it now has buttons
    },
    goTo(mistake) {
      view.dispatch({ selection: { anchor: diagnostic(view.state.doc, mistake).from }, scrollIntoView: true });
      view.focus();
    },
  };
}
