// Builds the dashboard into apps/web/dist: Next's standalone output, mended so that it can be packed.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { root } from "./lib/paths.mjs";
import { main, runTool, StepError } from "./lib/run.mjs";

const source = join(root, "apps", "web");
const standalone = join(source, ".next", "standalone");
const out = join(source, "dist");
const app = join(out, "apps", "web");

// SQLite comes from the user's own install, and no page resizes images.
const UNWANTED_PACKAGE =
  /(^|\/)node_modules\/(better-sqlite3[^/]*|bindings|file-uri-to-path|sharp|@img|detect-libc)$/;
// Only a build reads the 4 MB of font metrics.
const UNWANTED_FILE = /\.(nft\.json|map)$|\/(capsize-font-metrics\.json|font-utils\.js)$/;

// Next's own server.js is left out: it listens on every interface, and knows nothing of the token.
const LAUNCHER = `// The same as \`whytrail dashboard\`.
process.argv.splice(2, 0, "dashboard");
await import("../cli/whytrail.cjs");
`;

/**
 * @param {string} from
 * @param {string} to
 */
function copy(from, to) {
  /** @param {string} path */
  const filter = (path) => {
    const name = relative(source, path).replaceAll(sep, "/");
    if (name.endsWith(".node")) throw new StepError(`${name} would run on this platform only.`);
    return !UNWANTED_PACKAGE.test(name) && !UNWANTED_FILE.test(name);
  };
  cpSync(from, to, { recursive: true, dereference: true, filter });
}

/** Turbopack requires `better-sqlite3-<hash>` through a symlink, which `npm pack` would drop. */
function forwardSqlite() {
  const links = join(source, ".next", "node_modules");
  for (const name of existsSync(links) ? readdirSync(links) : []) {
    if (!name.startsWith("better-sqlite3-")) continue;
    const folder = join(app, ".next", "node_modules", name);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "package.json"), `${JSON.stringify({ name, main: "index.js" })}\n`);
    writeFileSync(join(folder, "index.js"), 'module.exports = require("better-sqlite3");\n');
  }
}

/**
 * Next writes its config out as JSON, with folders that only a build reads.
 * @param {string} path
 */
function removeBuilderPath(path) {
  let text = readFileSync(path, "utf8");
  for (const spelling of new Set([root, root.replaceAll(sep, "/")])) {
    const quoted = JSON.stringify(spelling).slice(0, -1);
    for (const next of ['"', "/", "\\"]) text = text.replaceAll(quoted + next, `".${next}`);
  }
  writeFileSync(path, text);
}

await main(async () => {
  await runTool("next", ["build"], { cwd: source, env: { NODE_ENV: "production" } });
  rmSync(out, { recursive: true, force: true });
  // Named one by one: Next also copies `.env` files, and any source file that it thinks a page may read.
  for (const path of ["node_modules", "apps/web/.next"]) {
    copy(join(standalone, path), join(out, path));
  }
  for (const path of [".next/static", "public"]) {
    if (existsSync(join(source, path))) copy(join(source, path), join(app, path));
  }
  forwardSqlite();
  removeBuilderPath(join(app, ".next", "required-server-files.json"));
  writeFileSync(join(out, "package.json"), '{ "private": true, "type": "module" }\n');
  writeFileSync(join(out, "server.js"), LAUNCHER);
});
