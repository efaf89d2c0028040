import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { runSteps } from "./graph.mjs";
import { StepError } from "./run.mjs";

const pass = async () => {};

/** What the steps printed, without the times, and a way to wait for a line. */
function watch() {
  const lines = [];
  const waiting = new Map();
  const print = (line) => {
    lines.push(line.replace(/ \(\d+ s\)/, ""));
    waiting.get(lines.at(-1))?.();
  };
  return { lines, print, until: (line) => () => new Promise((resolve) => waiting.set(line, resolve)) };
}

test("a step waits for those that it needs, and for no other", async () => {
  const { lines, print, until } = watch();
  await runSteps(
    [
      ["slow", [], until("✓ next")],
      ["quick", [], pass],
      ["next", ["quick"], pass],
      ["last", ["slow", "next"], pass],
    ],
    print,
  );
  expect(lines.join(" ")).toBe("▶ slow ▶ quick ✓ quick ▶ next ✓ next ✓ slow ▶ last ✓ last");
});

test("after a failure no step starts, those under way end, and the run fails", async () => {
  const { lines, print, until } = watch();
  const steps = [
    ["slow", [], until("✗ bad")],
    ["bad", [], () => Promise.reject(new StepError("no good"))],
    ["after bad", ["bad"], pass],
    ["after slow", ["slow"], pass],
  ];
  await expect(runSteps(steps, print)).rejects.toThrow("bad: no good");
  expect(lines).toEqual(
    expect.arrayContaining(["✓ slow", "- after bad (not run)", "- after slow (not run)"]),
  );
});

test.each([
  [["b", ["typo"], pass], "b needs typo"],
  [["a", [], pass], "Two steps are named a"],
])("a wrong list is refused before anything runs: %#", async (step, message) => {
  const { lines, print } = watch();
  await expect(runSteps([["a", [], pass], step], print)).rejects.toThrow(message);
  expect(lines).toEqual([]);
});

test("each line of a program's output names its step, and its failure fails the script", () => {
  const script = `
    import { runSteps } from "./graph.mjs";
    import { main, run } from "./run.mjs";
    const code = "process.stdout.write('one\\\\ntwo'); console.error('three'); process.exitCode = 3";
    const action = () => run("node", process.execPath, ["-e", code], { output: "inherit" });
    await main(() => runSteps([["Step", [], action]]));`;
  const outcome = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: import.meta.dirname,
    encoding: "utf8",
  });
  expect(outcome).toMatchObject({ status: 1, stderr: "Step | three\nStep: node failed (exit 3).\n" });
  expect(outcome.stdout).toContain("Step | one\nStep | two\n✗ Step");
});
