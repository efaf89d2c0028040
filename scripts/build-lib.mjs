// Builds the library into packages/api/dist: one ES module, its declarations and the JSON Schema.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import { build } from "esbuild";
import { linkDeclarations } from "./lib/declarations.mjs";
import { root } from "./lib/paths.mjs";
import { replaceFile } from "./lib/replace-file.mjs";
import { main, runTool, StepError } from "./lib/run.mjs";

const ENTRY = "api/src/index.ts";
const packages = join(root, "packages");
const out = join(packages, "api", "dist");

/** `@whytrail/history` → `history/src/index.ts` */
function internalImports() {
  const folders = readdirSync(packages).filter((folder) =>
    existsSync(join(packages, folder, "package.json")),
  );
  return new Map(
    folders.flatMap((folder) => {
      /** @type {{ name: string, exports?: Record<string, string> }} */
      const { name, exports = {} } = JSON.parse(readFileSync(join(packages, folder, "package.json"), "utf8"));
      return Object.entries(exports).map(([path, file]) => [
        posix.join(name, path),
        posix.join(folder, file),
      ]);
    }),
  );
}

/** @param {Map<string, string>} imports */
async function emitDeclarations(imports) {
  const scratch = join(out, "scratch");
  const compilerOptions = {
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: packages,
    outDir: scratch,
    // tsc emits nothing for what it reaches through node_modules.
    paths: Object.fromEntries([...imports].map(([name, file]) => [name, [join(packages, file)]])),
  };
  const project = {
    extends: join(root, "tsconfig.json"),
    compilerOptions,
    include: [],
    files: [join(packages, ENTRY)],
  };
  mkdirSync(scratch, { recursive: true });
  writeFileSync(join(scratch, "tsconfig.json"), JSON.stringify(project));
  await runTool("typescript", ["-p", scratch]);
  const files = new Map(
    readdirSync(scratch, { recursive: true, encoding: "utf8" })
      .filter((path) => path.endsWith(".d.ts"))
      .map((path) => [
        path.replaceAll(sep, "/").replace(/\.d\.ts$/, ".ts"),
        readFileSync(join(scratch, path), "utf8").replaceAll("\r\n", "\n"),
      ]),
  );
  rmSync(scratch, { recursive: true });
  return files;
}

await main(async () => {
  rmSync(out, { recursive: true, force: true });
  await build({
    absWorkingDir: packages,
    entryPoints: [ENTRY],
    outfile: join(out, "index.js"),
    bundle: true,
    platform: "node",
    target: "node20",
    format: "esm",
    // With zod left outside, a consumer can compose our schema with its own.
    external: ["better-sqlite3", "zod"],
  });

  const imports = internalImports();
  const { kept, external } = linkDeclarations(await emitDeclarations(imports), ENTRY, imports);
  const missing = [...external].filter((name) => !/^zod(\/|$)/.test(name));
  if (missing.length > 0) {
    throw new StepError(`The library's types import ${missing.join(", ")}, which a consumer may not have.`);
  }
  for (const [file, text] of kept) replaceFile(join(out, "types", file.replace(/\.ts$/, ".d.ts")), text);
  writeFileSync(join(out, "index.d.ts"), `export * from "./types/${ENTRY.replace(/\.ts$/, ".js")}";\n`);
  cpSync(join(root, "docs", "context-entry.schema.json"), join(out, "context-entry.schema.json"));
});
