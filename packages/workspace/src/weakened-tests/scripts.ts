import { posix } from "node:path";

const CHECK = /^(?:pre|post)?(?:test|lint|typecheck|check)\b/;
const INTERPRETER =
  /^(?:node|tsx|ts-node|bun|deno|python[\d.]*|py|ruby|perl|php|(?:ba|z|da)?sh|pwsh|source|\.)$/;
const LOADS = /^(?:-r|-c|--(?:require|import|loader|config|test-reporter))$/;
/** Product code, which a fix may change even though the command that reproduces the bug runs it. */
const PRODUCT = /^(?:src|lib|bin|app|cmd)\/(?!.*(?:test|check|repro))/;

export function parsePackageJson(text: string | undefined): Record<string, unknown> {
  try {
    return { ...JSON.parse(text ?? "{}") };
  } catch {
    return { scripts: { test: text } };
  }
}

/** The scripts of a package.json that check the project, with those that they and the commands call. */
export function checkingScripts(manifest: Record<string, unknown>, commands: string[]): Map<string, string> {
  const all = new Map(Object.entries(manifest.scripts ?? {}).map(([name, body]) => [name, String(body)]));
  const calls = (command: string): string[] =>
    /\b(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all|turbo)\b|--run\b/.test(command)
      ? command.split(/[\s"';&|]+/)
      : [];
  const names = new Set([...[...all.keys()].filter((name) => CHECK.test(name)), ...commands.flatMap(calls)]);
  const found = new Map<string, string>();
  for (const name of names) {
    const body = all.get(name);
    if (body === undefined) continue;
    found.set(name, body);
    for (const next of [`pre${name}`, `post${name}`, ...calls(body)]) names.add(next);
  }
  return found;
}

/** The files that a command runs or loads, as opposed to those that it is given to check. */
export function scriptsNamedBy(command: string): string[] {
  return command.split(/[;&|\n]+/).flatMap((part) => {
    const words = (part.match(/"[^"]*"|'[^']*'|[^\s=]+/g) ?? []).map((word) =>
      word.replace(/^["']|["']$/g, ""),
    );
    let runsNext = true;
    const named = words.filter((word, at) => {
      if (INTERPRETER.test(posix.basename(word))) runsNext = true;
      else if (LOADS.test(words[at - 1] ?? "") || word.startsWith("./"))
        return runsNext || !/\.[jt]sx?$|\.py$/.test(word) || LOADS.test(words[at - 1] ?? "");
      else if (runsNext && !word.startsWith("-") && word !== "run") {
        runsNext = false;
        return true;
      }
      return false;
    });
    return named
      .map((word) => posix.normalize(word.replaceAll("\\", "/")))
      .filter((path) => !PRODUCT.test(path));
  });
}
