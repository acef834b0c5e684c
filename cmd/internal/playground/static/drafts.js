// Keeps the user's texts. Each draft has a key of its own, so that no tab writes over what another has.
// Version 1 kept one text, as it is, under `teaser.text`. That key now has the text that was edited last.

const lastText = "teaser.text";
const prefix = "teaser.draft.";

const attempt = (use) => {
  try {
    return use();
  } catch {
    return null; // storage can be switched off or full, or hold something else
  }
};

function read(id) {
  const draft = attempt(() => JSON.parse(localStorage.getItem(prefix + id)));
  return typeof draft?.text === "string" ? { ...draft, id } : null;
}

function write({ id, name, named, text }) {
  const stored = JSON.stringify({ version: 2, name, named, text, updated: Date.now() });
  return attempt(() => (localStorage.setItem(prefix + id, stored), true));
}

const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

export const titleOf = (text) => text.match(/^\s*title\s+["“]([^"”\n]+)/m)?.[1] ?? "Untitled";

// list returns the drafts, the newest first.
export function list() {
  const ids = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));
  return ids.map((key) => read(key.slice(prefix.length))).filter(Boolean).sort((a, b) => b.updated - a.updated);
}

function freeName(wanted, id) {
  const taken = new Set(list().filter((draft) => draft.id !== id).map((draft) => draft.name));
  for (let n = 1; ; n++) {
    const name = n === 1 ? wanted : `${wanted} (${n})`;
    if (!taken.has(name)) return name;
  }
}

// adopt makes a draft of a text from version 1.
export function adopt() {
  const text = attempt(() => localStorage.getItem(lastText));
  if (text && !list().some((draft) => draft.text === text)) write({ id: newId(), name: freeName(titleOf(text)), text });
}

// holding returns the draft that has some text, or else one that is not stored until it is saved.
export const holding = (text) => list().find((draft) => draft.text === text) ?? { name: titleOf(text), text };

// save returns a draft with a new text, and says in `unsaved` if it could not be stored. If another tab has changed or
// deleted the draft, this one becomes a copy. So does one whose text is about to be replaced outright.
export function save(old, text, { copy = false } = {}) {
  const stored = old.id && read(old.id);
  const draft = !copy && stored && (stored.text === old.text || old.unsaved) ? { ...stored, text } : { id: newId(), text };
  draft.name = freeName(draft.named ? draft.name : titleOf(text), draft.id);
  draft.unsaved = !write(draft);
  if (!draft.unsaved) attempt(() => localStorage.setItem(lastText, text));
  return draft;
}

export function rename(draft, name) {
  const renamed = { ...(read(draft.id) ?? draft), name: freeName(name, draft.id), named: true };
  write(renamed);
  return renamed;
}

export function remove(draft) {
  attempt(() => {
    localStorage.removeItem(prefix + draft.id);
    if (localStorage.getItem(lastText) === draft.text) localStorage.removeItem(lastText);
  });
}
