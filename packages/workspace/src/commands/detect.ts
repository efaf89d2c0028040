import { statSync } from "node:fs";
import { join } from "node:path";
import type { ProjectConfig } from "@whytrail/history";
import { listIfPresent } from "@whytrail/system";
import { hasFile, readMakefile, readPackage, readProjectFile } from "./manifests.ts";
import type { ProjectCommands } from "./schema.ts";

const PURPOSES = ["setup", "test", "lint", "typecheck"] as const;
const TYPECHECK_NAMES = ["typecheck", "type-check", "check-types", "check:types"];
const LOCKFILES = {
  pnpm: ["pnpm-lock.yaml"],
  yarn: ["yarn.lock"],
  bun: ["bun.lock", "bun.lockb"],
  npm: ["package-lock.json", "npm-shrinkwrap.json"],
};
const PYTHON_MANIFESTS = ["pyproject.toml", "setup.cfg", "setup.py", "tox.ini", "Pipfile"].concat(
  ["", "-dev", "-test"].map((end) => `requirements${end}.txt`),
);
const PYTHON_TEST = /^test.*\.py$|_test\.py$/;

type Manager = keyof typeof LOCKFILES;

/** The config's commands, else those that the manifests suggest. An empty one in the config means none. It runs nothing. */
export function projectCommands(root: string, config: ProjectConfig): ProjectCommands {
  const found = [node, cargo, go, python, make].map((detect) => detect(root));
  return Object.fromEntries(
    PURPOSES.flatMap((purpose) => {
      const command = config.commands?.[purpose]?.trim() ?? found.find((one) => one[purpose])?.[purpose];
      return command ? [[purpose, command]] : [];
    }),
  );
}

export function packageManager(root: string): Manager {
  const managers = Object.keys(LOCKFILES) as Manager[];
  const declared = readPackage(root)?.packageManager;
  return (
    managers.find((name) => declared?.startsWith(`${name}@`)) ??
    managers.find((name) => hasFile(root, ...LOCKFILES[name])) ??
    "npm"
  );
}

function node(root: string): ProjectCommands {
  const scripts = readPackage(root)?.scripts;
  if (!scripts) return {};
  const manager = packageManager(root);
  const script = (...names: string[]): string | undefined => {
    const name = names.find((one) => scripts[one]?.trim() && !/no tests? specified/i.test(scripts[one]));
    // `bun test` is Bun's own runner, not the script.
    return name && (name === "test" && manager !== "bun" ? `${manager} test` : `${manager} run ${name}`);
  };
  return {
    setup: install(root, manager),
    test: script("test"),
    lint: script("lint"),
    typecheck: script(...TYPECHECK_NAMES),
  };
}

/** Leaves the lockfile as it is. */
function install(root: string, manager: Manager): string {
  if (!hasFile(root, ...LOCKFILES[manager]))
    return manager === "npm" ? "npm install --no-package-lock" : `${manager} install`;
  if (manager === "npm") return "npm ci";
  const isBerry = manager === "yarn" && hasFile(root, ".yarnrc.yml");
  return `${manager} install ${isBerry ? "--immutable" : "--frozen-lockfile"}`;
}

function cargo(root: string): ProjectCommands {
  if (!hasFile(root, "Cargo.toml")) return {};
  // Else the first target that fails hides the others, and their failures would look new after a fix.
  return { test: "cargo test --no-fail-fast", typecheck: "cargo check" };
}

function go(root: string): ProjectCommands {
  // Without -v it counts no passes, and without -count it repeats a cached pass of a flaky test.
  return hasFile(root, "go.mod") ? { test: "go test -v -count=1 ./...", lint: "go vet ./..." } : {};
}

function python(root: string): ProjectCommands {
  const settings = PYTHON_MANIFESTS.map((name) => readProjectFile(root, name)).join("\n");
  const testsIn = (folder: string): string[] =>
    statSync(join(root, folder), { throwIfNoEntry: false })?.isDirectory()
      ? listIfPresent(join(root, folder)).filter((name) => PYTHON_TEST.test(name))
      : [];
  const folder = ["tests", "test", "."].find((name) => testsIn(name).length > 0);
  const samples = folder ? testsIn(folder).slice(0, 20) : [];
  const usesPytest =
    /\bpytest\b/.test(settings) ||
    hasFile(root, "pytest.ini", "conftest.py", "tests/conftest.py") ||
    samples.some((name) =>
      /^(?:async )?def test|^import pytest/m.test(readProjectFile(root, `${folder}/${name}`)),
    );
  const module = `${interpreter(root)} -m`;
  // Discovery from the root enters only packages.
  const start = folder === "." || hasFile(root, `${folder}/__init__.py`) ? "" : ` discover -s ${folder}`;
  return {
    setup: hasFile(root, "uv.lock")
      ? "uv sync --frozen"
      : hasFile(root, "poetry.lock")
        ? "poetry install"
        : "",
    test: usesPytest ? `${module} pytest` : folder && `${module} unittest${start}`,
    lint: settings.includes("[tool.ruff") || hasFile(root, "ruff.toml") ? `${module} ruff check` : "",
    typecheck: settings.includes("[tool.mypy") || hasFile(root, "mypy.ini") ? `${module} mypy .` : "",
  };
}

function interpreter(root: string): string {
  if (hasFile(root, "uv.lock")) return "uv run --frozen python";
  if (hasFile(root, "poetry.lock")) return "poetry run python";
  const own = [".venv", "venv"].flatMap((name) => [`${name}/bin/python`, `${name}/Scripts/python.exe`]);
  return own.find((path) => hasFile(root, path)) ?? (process.platform === "win32" ? "python" : "python3");
}

function make(root: string): ProjectCommands {
  const rules = readMakefile(root).matchAll(/^([\w.-][\w. -]{0,200}):(?!:?=)/gm);
  const targets = new Set([...rules].flatMap(([, names = ""]) => names.split(" ")));
  const target = (...names: string[]): string | undefined => {
    const name = names.find((one) => targets.has(one));
    return name && `make ${name}`;
  };
  return { test: target("test", "check"), lint: target("lint"), typecheck: target(...TYPECHECK_NAMES) };
}
