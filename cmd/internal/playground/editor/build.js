// Bundles editor.js with CodeMirror, and gathers the licences of what went in.
import { build } from "esbuild";
import { readFileSync, writeFileSync } from "node:fs";

const { metafile } = await build({
  entryPoints: ["editor.js"],
  outfile: "../static/editor.js",
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
  banner: { js: "// Generated from ../editor. Licences: editor-licences.txt" },
});

const folders = Object.keys(metafile.inputs).map((path) => path.match(/^node_modules\/(@[^/]+\/)?[^/]+/)?.[0]);
const notices = [...new Set(folders.filter(Boolean))].sort().map(
  (folder) => `${folder.replace("node_modules/", "")}\n\n${readFileSync(`${folder}/LICENSE`, "utf8")}`,
);
writeFileSync("../static/editor-licences.txt", notices.join("\n\n"));
