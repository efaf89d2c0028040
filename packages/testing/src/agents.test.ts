import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { scriptAgents } from "./agents.ts";
import { withoutAgents } from "./search-path.ts";
import { tempRepo } from "./vitest.ts";

test("a scripted agent replies by step and number, and records its calls", () => {
  const repo = tempRepo();
  const agents = scriptAgents(repo.sandbox, {
    one: { ask: [{ exit: 3 }, "it's $HOME\n"], "*": { sh: "echo edited > file", text: "done" } },
  });
  const config = readFileSync(join(repo.sandbox.dir, "home/.config/whytrail/config.json"), "utf8");
  const [program, ...args] = JSON.parse(config).agents.one.argv;
  const call = (step: string) =>
    repo.run(program, args, { input: `to ${step}`, env: { WHYTRAIL_STEP: step } });

  expect(["ask", "ask", "ask", "fix"].map(call).map(({ status, stdout }) => [status, stdout])).toEqual([
    [3, ""],
    [0, "it's $HOME\n"],
    [0, "it's $HOME\n"],
    [0, "done"],
  ]);
  expect(repo.read("file")).toBe("edited\n");
  expect(agents.calls().map(({ number }) => number)).toEqual([1, 2, 3, 1]);
  expect(agents.calls("fix")).toMatchObject([{ agent: "one", prompt: "to fix", cwd: repo.dir }]);
});

test("a sandbox does not find the tools of this checkout", () => {
  expect(tempRepo().run("sh", ["-c", "command -v knip"]).stdout).not.toContain("node_modules");
});

test("an agent CLI on PATH is hidden, and its neighbours are not", () => {
  const repo = tempRepo();
  const bin = join(repo.sandbox.dir, "bin");
  mkdirSync(bin);
  for (const name of ["claude", "codex", "gemini", "neighbour"])
    writeFileSync(join(bin, name), "", { mode: 0o755 });
  const PATH = withoutAgents(bin + delimiter + repo.sandbox.env.PATH, join(repo.sandbox.dir, "links"));
  const look =
    "for name in claude codex gemini neighbour; do command -v $name >/dev/null && echo $name; done";
  expect(repo.run("sh", ["-c", look], { env: { PATH } }).stdout).toBe("neighbour\n");
});
