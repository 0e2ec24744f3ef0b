// Usage: node bundle.js FOLDER OUTPUT
// Bundles the page with the packages in FOLDER/node_modules, as C++ {path, contents} pairs.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { argv } from "node:process";
import { fileURLToPath, URL } from "node:url";

const [folder, output] = argv.slice(2);
const esbuild = createRequire(join(folder, "package.json"))("esbuild");

const { outputFiles } = esbuild.buildSync({
  absWorkingDir: fileURLToPath(new URL("src", import.meta.url)),
  entryPoints: ["index.html", "main.ts", "style.css"],
  loader: { ".html": "copy" },
  nodePaths: [join(folder, "node_modules")],
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir: folder,
  write: false,
});

const isPlain = (byte) => byte >= 32 && byte < 127 && !'"\\?'.includes(String.fromCharCode(byte));
const escaped = (byte) =>
  isPlain(byte) ? String.fromCharCode(byte) : `\\${byte.toString(8).padStart(3, "0")}`;
const entries = outputFiles.map(
  (file) => `{"/${basename(file.path)}", "${Array.from(file.contents, escaped).join("")}"sv},\n`,
);
writeFileSync(output, entries.join(""));
