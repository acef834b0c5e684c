// The puzzle editor: CodeMirror with highlighting, errors in place, and verdicts in the margin.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { linter } from "@codemirror/lint";
import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { drawSelection, EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const words = (text) => new Set(text.split(" "));
const verbs = words("title source param enum let find helper letters minimize maximize keep answer symmetry claim cases case wlog expect");
const operators = words("if then else iff implies or xor and not in divides determines div mod for by true false possible");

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
    const { verdict, open } = this.mark;
    return Object.assign(document.createElement("button"), { className: `verdict ${verdict}`, textContent: verdict, tabIndex: -1, onclick: open });
  }
}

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

export function createEditor(parent, { text, onChange, onRun, lint }) {
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      gutter({ class: "verdicts", markers: (v) => v.state.field(verdicts) }),
      lineNumbers(),
      verdicts,
      history(),
      drawSelection(),
      bracketMatching(),
      language,
      syntaxHighlighting(highlighting),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Puzzle text" }),
      keymap.of([{ key: "Mod-Enter", run: () => (onRun(), true) }, ...defaultKeymap, ...historyKeymap]),
      linter(async ({ state }) => (await lint(state.doc.toString())).map((m) => diagnostic(state.doc, m)), { delay: 400 }),
      EditorView.updateListener.of((update) => update.docChanged && onChange(update.state.doc.toString())),
    ],
  });
  return {
    text: () => view.state.doc.toString(),
    replace: (insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert }, selection: { anchor: 0 }, scrollIntoView: true }),
    mark(marks) {
      const ranges = marks.map((mark) => new Verdict(mark).range(view.state.doc.line(mark.line).from));
      view.dispatch({ effects: setVerdicts.of(RangeSet.of(ranges, true)) });
    },
    goTo(mistake) {
      view.dispatch({ selection: { anchor: diagnostic(view.state.doc, mistake).from }, scrollIntoView: true });
      view.focus();
    },
  };
}
