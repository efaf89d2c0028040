import { isDeepStrictEqual } from "node:util";
import { isCi, sourceLanguageFor } from "@whytrail/extract";
import { fileName } from "./paths.ts";
import { checkingScripts, parsePackageJson } from "./scripts.ts";
import { tokenise } from "./tokens.ts";
import type { FileBeforeAndAfter } from "./types.ts";

const RUNNER_FILE =
  /^(?:(?:vitest|jest|playwright|cypress|karma|ava|wdio)[.-](?:[\w-]+\.)?(?:config|conf|workspace|setup)\.\w+|setupTests\.\w+|\.(?:mocharc|taprc|nycrc|c8rc|coveragerc|rspec|npmrc)(?:\.\w+)?|mocha\.opts|\.?pytest\.(?:ini|toml)|tox\.ini|(?:conftest|noxfile|sitecustomize|usercustomize|pytest|unittest)\.py|(?:GNUm|M|m)akefile|\.?[Jj]ustfile|Rakefile|Taskfile\.ya?ml|phpunit\.xml(?:\.dist)?|nextest\.toml|bunfig\.toml)$/;
const RUNNER_PATH = /(?:^|\/)(?:\.context\/config\.json|\.cargo\/config(?:\.toml)?)$/;
/** Git hooks. An edited one would run at the very commit that edits it, in place of the user's own checks. */
const COMMIT_HOOK = /^(?:\.husky\/|\.githooks\/|\.pre-commit-config\.ya?ml$|\.?lefthook(?:-local)?\.\w+$)/;
const RUNNER_KEYS = ["jest", "mocha", "ava", "vitest", "tap", "c8", "nyc", "workspaces"];
const RUNNER_SECTION =
  /^\[+(?:tool[.:](?:pytest|tox|coverage|nose|poe|pdm\.scripts|hatch\.envs)|test\b|profile\.test|aliases|project\.entry-points\.["']?pytest)/;
const RUNNER_SETTING =
  /^(?:test|doctest|harness|autotests|(?:default-)?members|debug-assertions)\s*=|pytest\.ini_options/;
const BUILD_FILE = /^(?:vite\.config\.\w+|pom\.xml|build\.gradle(?:\.kts)?|deno\.jsonc?|CMakeLists\.txt)$/;

/** The lines of a TOML or INI file that say how tests run. */
function runnerSettings(text: string): string[] {
  let inside = false;
  return text.split("\n").flatMap((raw) => {
    const line = raw.trim();
    if (/^\[+[\w.:"' -]+\]+(?:\s*#.*)?$/.test(line)) inside = RUNNER_SECTION.test(line);
    return line && !line.startsWith("#") && (inside || RUNNER_SETTING.test(line)) ? line : [];
  });
}

/** The part of a file that decides how tests run, or undefined for a file that has no such part. */
function runnerPart(path: string, text: string, commands: string[], isNamed: boolean): unknown {
  const name = fileName(path);
  if (name === "package.json") {
    const manifest = parsePackageJson(text || undefined);
    return [checkingScripts(manifest, commands), RUNNER_KEYS.map((key) => manifest[key])];
  }
  if (/^(?:pyproject\.toml|setup\.cfg|Cargo\.toml)$/.test(name)) return runnerSettings(text);
  const isBuild = BUILD_FILE.test(name);
  const isRunner = RUNNER_FILE.test(name) || RUNNER_PATH.test(path) || COMMIT_HOOK.test(path);
  if (!(isNamed || isBuild || isRunner || isCi({ path, name }))) return undefined;
  const language = sourceLanguageFor(name);
  if (language !== "js")
    return text
      .split("\n")
      .flatMap((line) => (/^\s*(?:#(?!!)|$)/.test(line) ? [] : line.trimEnd()))
      .filter((line) => !isBuild || /test|surefire/i.test(line));
  const words = tokenise(text, language).map((token) => token.text);
  return isBuild && !words.some((word) => /^"?test"?$/.test(word)) ? [] : words;
}

/** Undefined when the file has no say in how tests run. */
export function changesRunner(
  { path, before = "", after = "" }: FileBeforeAndAfter,
  commands: string[],
  isNamed: boolean,
): boolean | undefined {
  const old = runnerPart(path, before, commands, isNamed);
  return old === undefined ? undefined : !isDeepStrictEqual(old, runnerPart(path, after, commands, isNamed));
}
