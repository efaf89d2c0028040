import { readMakefile, readPackage } from "./manifests.ts";

export interface Script {
  name: string;
  text: string;
}

const RUNS_SCRIPTS = /\b(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all|turbo)\b|\bnode --run\b/;
export const INSTALLS = /\b(?:npm|pnpm|yarn|bun) (?:ci|i|install)\b|^yarn$/;
const ON_INSTALL = ["install", "prepublish", "prepare"];

/**
 * The scripts of the root's package.json that a command may start, also through one another.
 * Any word counts as a name, since taking in too many costs only a question.
 */
export function scriptsRunBy(root: string, command: string): Script[] {
  const all = new Map(Object.entries(readPackage(root)?.scripts ?? {}));
  const found = new Map<string, string>();
  const lines = new Set([command]);
  // A set's loop also visits what is added on the way.
  for (const line of lines) {
    if (!RUNS_SCRIPTS.test(line)) continue;
    const names = line.split(/[\s"';&|()]+/).flatMap((word) => namesFor(word, [...all.keys()]));
    for (const name of INSTALLS.test(line) ? [...names, ...ON_INSTALL] : names) {
      for (const stage of [`pre${name}`, name, `post${name}`]) {
        const text = all.get(stage);
        if (!text) continue;
        found.set(stage, text);
        lines.add(text);
      }
    }
  }
  return [...found].map(([name, text]) => ({ name, text }));
}

function namesFor(word: string, known: string[]): string[] {
  if (word === "t" || word === "tst") return [word, "test"];
  const name = word.replace(/^npm:/, "");
  const star = name.indexOf("*");
  return star > 0 ? known.filter((one) => one.startsWith(name.slice(0, star))) : [name];
}

/** Empty unless one of the lines calls make. */
export const makefileRunBy = (root: string, lines: readonly string[]): string =>
  lines.some((line) => /\bg?make\b/.test(line)) ? readMakefile(root) : "";
