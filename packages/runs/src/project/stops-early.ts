import { readManifest } from "./manifests.ts";
import { scriptsBehind } from "./scripts.ts";

const RUNS_TESTS = /test|spec|e2e|jest|mocha|cypress|cucumber|\b(?:ava|tap|tox|nox|g?make)\b|\.sh\b/;
const PREPARES = /^(?:cd|export|source|\.|rm|rimraf|mkdir|cp|echo|tsc|eslint|biome|prettier|ruff|mypy) /;
const BAILS = [
  /\s--?(?:bail|exitfirst|maxfail|fail-?fast|stop-on-failure)(?![\w-]|[ =](?:0|false)\b)/,
  /(?<!\b(?:sh|bash|set|xargs))\s-[qvs]*x[qvs]*(?!\S)/,
  /\b(?:mocha|jest)\b.*\s-b(?!\S)|\bunittest\b.*\s-v?fv?(?!\S)/,
  // These stop at the first package or script that fails, unless they are told otherwise.
  /\b(?:cargo test|run-[sp]|npm-run-all|turbo|lerna|pnpm (?:\S+ )*(?:-r|--recursive))(?!\S)(?!.*--(?:no-fail-fast|continue|no-bail))/,
];
const CONFIGS = [
  ...["package.json", "pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"],
  ...["json", "yml", "yaml", "js", "cjs"].map((ending) => `.mocharc.${ending}`),
  ...["jest", "vitest"].flatMap((name) =>
    ["js", "cjs", "mjs", "ts", "mts"].map((ending) => `${name}.config.${ending}`),
  ),
];
const BAILS_BY_CONFIG =
  /^[^#/\n]*\bbail["']?: *(?:true|[1-9])|^addopts *=.*[\s"'=](?:-[qvs]*x|--exitfirst|--maxfail)/m;

/** Whether a failing test keeps a command from its end, so that its failure says nothing of the tests after that one. */
export function stopsEarly(root: string, command: string): boolean {
  const scripts = scriptsBehind(root, command);
  const runsTests = (part: string): boolean =>
    [part, ...scriptsBehind(root, part).map(({ text }) => text)].some((line) =>
      line.split("&&").some((one) => RUNS_TESTS.test(one) && !PREPARES.test(one.trim())),
    );
  const isChain = (line: string): boolean => {
    const parts = line.split("&&").map((part) => part.trim());
    // In `tsc && jest`, tests that failed were the last part's.
    return parts.slice(0, -1).some(runsTests);
  };
  const textOf = (name: string) => scripts.find((script) => script.name === name)?.text ?? [];
  const chains = scripts.map(({ name, text }) =>
    [textOf(`pre${name}`), text, textOf(`post${name}`)].flat().join(" && "),
  );
  const lines = [command, ...chains];
  return (
    lines.some((line) => isChain(line) || (runsTests(line) && BAILS.some((flag) => flag.test(line)))) ||
    CONFIGS.some((file) => BAILS_BY_CONFIG.test(readManifest(root, file)))
  );
}
