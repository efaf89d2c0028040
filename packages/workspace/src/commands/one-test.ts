import { posix } from "node:path";
import { packageManager } from "./detect.ts";
import { hasFile } from "./manifests.ts";
import type { ProjectCommands } from "./schema.ts";
import { scriptsRunBy } from "./scripts.ts";

// These mean the same between double quotes to sh and to cmd.
const QUOTABLE = /^[\p{L}\p{M}\p{N}_./@+=,()[\] -]+$/u;
const EXEC = { npm: "npx --no-install", pnpm: "pnpm exec", yarn: "yarn run", bun: "bun run" };
/** Options of Node and Mocha that say how to load a test. The others may name files, or ask for coverage. */
const LOADING =
  /(?<= )(?:(?:--import|--require|-r|--loader|--experimental-loader|--env-file|--conditions|--ui)[ =][\w@./:-]+|--experimental-(?:strip-types|transform-types|vm-modules|test-module-mocks))(?= |$)/g;
const CONFIG = /(?<= )(?:--config|-c)[ =][\w./-]+(?= |$)/g;
const VARIABLES = /^(?:cross-env )?(?:\w+=[\w./:=,-]* )*/;

/** Runs one test file with the project's own runner. Undefined when that is not known, or the path is not safe to quote. */
export function commandForTest(
  root: string,
  commands: ProjectCommands,
  testFile: string,
): string | undefined {
  const path = posix.normalize(testFile.replaceAll("\\", "/"));
  if (!commands.test || !QUOTABLE.test(path) || /^(?:\/|\.\.(?:\/|$))/.test(path)) return undefined;
  const lines = [commands.test, ...scriptsRunBy(root, commands.test).map(({ text }) => text)];
  const parts = lines.flatMap((line) => line.split(/&&|\|\||[;\n]/)).map((part) => part.trim());
  if (/\.[cm]?[jt]sx?$/.test(path)) return firstOf(parts, (part) => forNode(root, part, path));
  if (path.endsWith(".py")) return firstOf(parts, (part) => forPython(root, part, path));
  if (path.endsWith("_test.go") && parts.some((part) => part.startsWith("go test")))
    return `go test -v -count=1 ${quoted(`./${posix.dirname(path)}`)}`;
  const target = /^tests\/(\w[\w-]*)\.rs$/.exec(path)?.[1];
  return target && parts.some((part) => part.startsWith("cargo test"))
    ? `cargo test --test ${target}`
    : undefined;
}

const firstOf = (parts: string[], build: (part: string) => string | undefined): string | undefined =>
  parts.map(build).find(Boolean);

function quoted(path: string): string {
  const operand = /^[-@+]/.test(path) ? `./${path}` : path;
  return /^[\w./-]+$/.test(operand) ? operand : `"${operand}"`;
}

function forNode(root: string, part: string, path: string): string | undefined {
  const exec = EXEC[packageManager(root)];
  const variables = VARIABLES.exec(part)?.[0].replace("cross-env ", "") ?? "";
  const line = (runner: string, ...kept: RegExp[]): string =>
    [variables + runner, ...kept.flatMap((options) => part.match(options) ?? []), quoted(path)].join(" ");
  const names = (word: string): boolean => part.split(/[ /]/).includes(word);
  if (names("vitest")) return line(`${exec} vitest run`, CONFIG);
  if (names("jest")) return line(`${exec} jest --runTestsByPath`, CONFIG);
  if (names("mocha")) return line(`${exec} mocha`, CONFIG, LOADING);
  if (names("--test"))
    return line(names("tsx") && !names("node") ? `${exec} tsx --test` : "node --test", LOADING);
  return /\bbun test\b/.test(part) ? `bun test ${quoted(`./${path}`)}` : undefined;
}

function forPython(root: string, part: string, path: string): string | undefined {
  const pytest = /^(?:.*[ /])?pytest(?= |$)/.exec(part)?.[0];
  if (pytest) return `${pytest} ${quoted(path)}`;
  const unittest = /^.* -m unittest(?= |$)/.exec(part)?.[0];
  if (!unittest) return undefined;
  const { dir, base } = posix.parse(path);
  const isImportable = dir === "" || hasFile(root, `${dir}/__init__.py`);
  if (isImportable || !/^\w+\.py$/.test(base)) return `${unittest} ${quoted(path)}`;
  return `${unittest} discover -s ${quoted(dir)} -p ${base}`;
}
