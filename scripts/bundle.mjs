// With no arguments, bundles the CLI and the hooks straight into dist/, for a quick edit and test.
// turbo builds one at a time: node scripts/bundle.mjs <cli|hooks> [folder]
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { build } from "esbuild";
import { toAscii } from "./lib/ascii.mjs";
import { forbiddenInHook } from "./lib/hook-imports.mjs";
import { dist, root } from "./lib/paths.mjs";
import { replaceFile } from "./lib/replace-file.mjs";

const EXECUTABLE = 0o755;

/**
 * CommonJS, because Node starts it faster than an ES module.
 * @param {string} entry
 * @param {import("esbuild").BuildOptions} options
 */
async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: [entry],
    bundle: true,
    platform: "node",
    target: "node20",
    format: "cjs",
    define: { "import.meta.dirname": "__dirname", "import.meta.filename": "__filename" },
    inject: ["scripts/lib/import-meta-url.mjs"],
    supported: { "dynamic-import": false },
    logLevel: "warning",
    ...options,
    write: false,
    metafile: true,
  });
  const [file] = outputFiles;
  const [output] = Object.values(metafile.outputs);
  if (!file || !output) throw new Error(`esbuild made nothing of ${entry}.`);
  return { code: file.text, output };
}

/**
 * Leaves indexing and the redactor out of the bundle that searches: they are nearly half of it.
 * @type {import("esbuild").Plugin}
 */
const SEARCH_LAZY = {
  name: "search-lazy",
  setup: (build) =>
    build.onResolve({ filter: /^(\.\/build\/update|\.\.?\/search-lazy)\.ts$/ }, ({ kind }) =>
      kind === "dynamic-import" ? { path: "./recall-rest.cjs", external: true } : undefined,
    ),
};

/**
 * Leaves the AI SDK to model-sdk.cjs, which only a call to an `http` agent loads. A bundle that uses it must be in the
 * same folder. The dashboard's bundle leaves the SDK out, so only the CLI and a run's process can call an `http` agent.
 * @type {import("esbuild").Plugin}
 */
const MODEL_SDK = {
  name: "model-sdk",
  setup: (build) =>
    build.onResolve({ filter: /^\.\/sdk\.ts$/ }, ({ kind }) =>
      kind === "dynamic-import" ? { path: "./model-sdk.cjs", external: true } : undefined,
    ),
};

/**
 * The threads that install and run an embedding model, and ONNX Runtime, which is a fifth of its size compressed.
 * @param {string} out
 */
async function bundleMeaning(out) {
  const runtime = readFileSync(
    createRequire(import.meta.url).resolve("onnxruntime-web/ort-wasm-simd-threaded.wasm"),
  );
  const params = { [constants.BROTLI_PARAM_QUALITY]: 5, [constants.BROTLI_PARAM_LGWIN]: 24 };
  replaceFile(join(out, "runtime.wasm.br"), brotliCompressSync(runtime, { params }));
  for (const name of ["install", "run"]) {
    const { code } = await bundle(`packages/meaning/src/${name}/thread-main.ts`, {
      // The runtime's loader awaits at its top level.
      format: "esm",
      banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
      define: { RUNTIME_SUM: JSON.stringify(createHash("sha1").update(runtime).digest("hex")) },
      inject: [],
      supported: {},
      minify: true,
    });
    replaceFile(join(out, `${name}.mjs`), code);
  }
}

/** @param {string} out */
async function bundleCli(out) {
  await bundleMeaning(join(out, "meaning"));
  // Names are kept, so that the stack trace under WHYTRAIL_DEBUG can be read.
  const options = {
    external: ["better-sqlite3"],
    minifySyntax: true,
    minifyWhitespace: true,
    lineLimit: 200,
    plugins: [MODEL_SDK],
  };
  const sdk = await bundle("packages/agents/src/http/sdk.ts", { ...options, minify: true });
  replaceFile(join(out, "model-sdk.cjs"), sdk.code);
  for (const name of ["main", "mcp/server"]) {
    replaceFile(join(out, `${name}.cjs`), (await bundle(`apps/cli/src/${name}.ts`, options)).code);
  }
  replaceFile(join(out, "recall-rest.cjs"), (await bundle("apps/cli/src/search-lazy.ts", options)).code);
  replaceFile(join(out, "worker.cjs"), (await bundle("apps/cli/src/start-worker.ts", options)).code);
  const guardian = await bundle("packages/workspace/src/checkout/swap/guardian-main.ts", options);
  replaceFile(join(out, "guardian.cjs"), guardian.code);
  const reader = await bundle("packages/search/src/build/commits/read/thread-main.ts", options);
  replaceFile(join(out, "commit-reader.cjs"), reader.code);
  const embedder = await bundle("packages/search/src/meaning/background-main.ts", options);
  replaceFile(join(out, "meaning", "embedder.cjs"), embedder.code);
  const recall = await bundle("apps/cli/src/search-main.ts", { ...options, plugins: [SEARCH_LAZY] });
  replaceFile(join(out, "recall.cjs"), recall.code);
  const check = await bundle("apps/cli/src/check-main.ts", { ...options, plugins: [SEARCH_LAZY] });
  replaceFile(join(out, "check.cjs"), check.code);
  const { code } = await bundle("apps/cli/src/start.ts", options);
  replaceFile(join(out, "whytrail.cjs"), `#!/usr/bin/env node\n${code}`, EXECUTABLE);
}

/** @param {string} out */
async function bundleHooks(out) {
  const { code, output } = await bundle("hooks/src/main.ts", { minify: true });
  const forbidden = forbiddenInHook(output);
  if (forbidden.length > 0) {
    throw new Error(
      `Hooks may import only capture, the packages below it and a few small libraries, not:\n  ${forbidden.join("\n  ")}`,
    );
  }
  replaceFile(join(out, "hook.cjs"), toAscii(code));
  replaceFile(join(out, "start.cjs"), (await bundle("hooks/src/start.ts", { minify: true })).code);
  const shims = join(root, "hooks", "shims");
  for (const name of readdirSync(shims)) {
    replaceFile(join(out, name), readFileSync(join(shims, name)), EXECUTABLE);
  }
}

const TARGETS = new Map([
  ["cli", bundleCli],
  ["hooks", bundleHooks],
]);

const [only, folder] = process.argv.slice(2);
const names = only ? [only] : [...TARGETS.keys()];
// A fault in one bundle does not hold back the other.
const results = await Promise.allSettled(
  names.map(
    (name) =>
      TARGETS.get(name)?.(folder ?? join(dist, name)) ??
      Promise.reject(new Error(`There is no bundle named ${name}.`)),
  ),
);
for (const result of results) {
  if (result.status === "fulfilled") continue;
  // esbuild has already printed its own errors.
  if (!result.reason.errors) console.error(result.reason.message);
  process.exitCode = 1;
}
