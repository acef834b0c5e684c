// Makes elements. Text goes in as text, never as markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat(Infinity).filter(Boolean));
  return made;
}

// words sets what stands between backticks as code.
export const words = (text) => text.split("`").map((part, i) => (i % 2 ? element("code", {}, part) : part));

// paragraph keeps the layout of any lines after the first.
export function paragraph(text) {
  const [first, ...rest] = text.split("\n");
  return [element("p", {}, words(first)), rest.length > 0 && element("pre", {}, rest.join("\n"))];
}

export const paragraphs = (lines) => (lines ?? []).map(paragraph);

export const button = (text, onclick, properties) => element("button", { type: "button", onclick, ...properties }, text);

// drawing lets a figure shrink only as far as it can be read. After that it scrolls.
export function drawing(svg) {
  if (!svg) return null;
  const made = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  made.style.minWidth = `${made.getAttribute("width") * 0.6}px`;
  return element("div", { className: "drawing" }, made);
}

export function download(name, { type, text }) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
