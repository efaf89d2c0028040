import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { errorMessage, fail, findProgram, ok, type Result, UserError } from "@whytrail/system";
import { lineEnd } from "../agents/config-file.ts";
import { asBytes, readBytes, type SetupChanges, textToParse } from "../changes.ts";
import { keepOriginal } from "../originals.ts";

// husky has no dependencies, so its entry in a lockfile can be written without the network.
const VERSION = "9.1.7";
const RANGE = `^${VERSION}`;
const INTEGRITY =
  "sha512-5gs5ytaNjBrh5Ow3zrvdUUY+0VxIuWVL4i9irt6friV+BqdCfmV11CQTWMiBYWHbXhco+J1kHfTOUkePhCDvMA==";

/** `npm ci --omit=dev` runs this too, without husky. Both sh and cmd.exe read it. */
const PREPARE = "husky || exit 0";

type Manifest = Partial<Record<"scripts" | "dependencies" | "devDependencies", Record<string, string>>>;
type Locked = Manifest & { version?: string };
type NpmLock = Partial<Record<"packages" | "dependencies", Record<string, Locked>>>;

function parse<T>(name: string, bytes: string): T {
  const text = textToParse(bytes);
  try {
    return { ...JSON.parse(text) };
  } catch (error) {
    throw new UserError(
      `${name} is not valid JSON (${errorMessage(error)}). Correct it, then run this again.`,
    );
  }
}

const printLike = (before: string, value: unknown): string =>
  asBytes(
    `${JSON.stringify(value, null, /^[ \t]+/m.exec(before)?.[0] ?? 2)}\n`.replaceAll("\n", lineEnd(before)),
  );

/** Before the first key that sorts after it, as package managers would put it. */
function inserted<T>(record: Record<string, T> | undefined, key: string, value: T): Record<string, T> {
  const entries = Object.entries(record ?? {});
  const at = entries.findIndex(([name]) => name.localeCompare(key, "en") > 0);
  return Object.fromEntries(entries.toSpliced(at < 0 ? entries.length : at, 0, [key, value]));
}

/** Undefined when npm has to decide, because another husky is in the way. */
function npmLock(name: string, before: string): string | undefined {
  const lock = parse<NpmLock>(name, before);
  const present = (lock.packages?.["node_modules/husky"] ?? lock.dependencies?.husky)?.version;
  if (present && present !== VERSION) return undefined;
  const entry = { version: VERSION, dev: true, integrity: INTEGRITY };
  const root = lock.packages?.[""];
  if (root) root.devDependencies = inserted(root.devDependencies, "husky", RANGE);
  const whole = { ...entry, license: "MIT", bin: { husky: "bin.js" }, engines: { node: ">=18" } };
  if (!present && lock.packages) lock.packages = inserted<Locked>(lock.packages, "node_modules/husky", whole);
  if (!present && (lock.dependencies || !lock.packages))
    lock.dependencies = inserted<Locked>(lock.dependencies, "husky", entry);
  return printLike(before, lock);
}

/** Undefined for the lockfile of Yarn 2 and later. */
function yarnLock(_name: string, before: string): string | undefined {
  if (!before.includes("# yarn lockfile v1")) return undefined;
  if (before.includes(`husky@${RANGE}`)) return before;
  const url = `https://registry.yarnpkg.com/husky/-/husky-${VERSION}.tgz`;
  const entry = `\nhusky@${RANGE}:\n  version "${VERSION}"\n  resolved "${url}"\n  integrity ${INTEGRITY}\n`;
  const next = [...before.matchAll(/\r?\n(?="?([^\s"#]+))/g)].find(([, key = ""]) => key > "husky@");
  const at = next?.index ?? before.length;
  return before.slice(0, at) + entry.replaceAll("\n", lineEnd(before)) + before.slice(at);
}

const NPM = ["npm", "install", "--package-lock-only", "--ignore-scripts"];
const BUN = ["bun", "install", "--lockfile-only", "--ignore-scripts"];
const LOCKFILES: { name: string; command: string[]; edit?: typeof npmLock }[] = [
  { name: "package-lock.json", command: NPM, edit: npmLock },
  { name: "npm-shrinkwrap.json", command: NPM, edit: npmLock },
  { name: "yarn.lock", command: ["yarn", "install", "--mode=update-lockfile"], edit: yarnLock },
  {
    name: "pnpm-lock.yaml",
    command: [
      "pnpm",
      "install",
      "--lockfile-only",
      "--no-frozen-lockfile",
      "--ignore-scripts",
      "--ignore-pnpmfile",
    ],
  },
  { name: "bun.lock", command: BUN },
  { name: "bun.lockb", command: BUN },
];

/**
 * Updates each lockfile to match package.json, so that a frozen install still passes. Those of npm and Yarn 1 are
 * edited here; pnpm, Bun and later Yarns are run for theirs.
 */
function lockHusky(changes: SetupChanges, edits: Map<string, string>): Result {
  const { root } = changes.repo;
  for (const { name, command, edit } of LOCKFILES) {
    const path = join(root, name);
    const before = changes.read(path);
    if (before === undefined) continue;
    if (readBytes(path) === undefined) return fail(`${name} could not be updated`);
    edits.set(path, before);
    const after = edit?.(name, before);
    if (after !== undefined) {
      changes.write(path, after);
      continue;
    }
    const [tool = "", ...args] = command;
    const program = findProgram(tool, process.env);
    if (!program || spawnSync(program, args, { cwd: root, stdio: "ignore", timeout: 120_000 }).status !== 0)
      return fail(`${name} could not be updated`);
    changes.list.push({ action: "updated", target: name });
  }
  return ok();
}

/**
 * Adds husky and a `prepare` script, so that installing the project sets husky up. package.json and its lockfiles
 * change together or not at all.
 */
export function addHuskyToPackage(changes: SetupChanges): void {
  const path = join(changes.repo.root, "package.json");
  const before = changes.read(path);
  if (before === undefined) {
    changes.warnings.push(
      "There is no package.json, so each teammate has to run `whytrail init --husky` once.",
    );
    return;
  }
  const manifest = parse<Manifest>("package.json", before);
  const prepare = manifest.scripts?.prepare;
  const hasHusky = manifest.devDependencies?.husky ?? manifest.dependencies?.husky;
  if (hasHusky && prepare?.includes("husky")) return;
  if (!prepare?.includes("husky"))
    manifest.scripts = { ...manifest.scripts, prepare: prepare ? `${prepare} && (${PREPARE})` : PREPARE };
  if (!hasHusky) manifest.devDependencies = inserted(manifest.devDependencies, "husky", RANGE);
  const listed = changes.list.length;
  changes.write(path, printLike(before, manifest));
  if (changes.list.length === listed) return;
  const edits = new Map([[path, before]]);
  let locked: Result = fail("the lockfile could not be updated");
  try {
    locked = hasHusky ? ok() : lockHusky(changes, edits);
  } finally {
    for (const [file, text] of edits) {
      if (locked.ok) keepOriginal(changes, file, text);
      else changes.write(file, text);
    }
  }
  if (locked.ok) return;
  changes.list.length = listed;
  changes.warnings.push(
    `${locked.reason}, so package.json is as it was. Add husky as a dev dependency, and run this again.`,
  );
}
