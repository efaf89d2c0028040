import { expect, test, vi } from "vitest";
import { printWorkflow } from "../../apps/cli/src/workflow/print.ts";
import { GateFindings } from "../../apps/web/src/app/workflows/[id]/_components/findings.tsx";
import { list } from "./large/limit.ts";

// Only Next knows these paths.
vi.mock("@/components/run/source-location.tsx", () => ({ SourceLocation: "a" }));
vi.mock("@/components/ui/badge.tsx", () => ({ Badge: "b" }));
vi.mock("@/components/ui/text.tsx", () => ({ Text: "span" }));

function shown(count) {
  const findings = list(count, (at) => ({ severity: at === count - 1 ? "must-fix" : "suggestion" }));
  const tree = JSON.stringify(GateFindings({ findings }));
  return [tree.match(/"severity"/g).length, tree.includes("must-fix"), /\d+ more findings?/.exec(tree)?.[0]];
}

test("the dashboard shows 200 findings of a gate, with what must be fixed among them, and counts the rest", () => {
  expect([200, 201].map(shown)).toEqual([
    [200, true, undefined],
    [200, true, "1 more finding"],
  ]);
});

function printed(count) {
  const findings = list(count, (at) => ({
    severity: at === count - 1 ? "must-fix" : "suggestion",
    text: "§",
  }));
  const gates = [{ name: "review", state: "failed", reason: "", findings, rounds: [] }];
  const phases = [{ name: "spec", state: "failed", gates, deliverables: [] }];
  const write = vi.spyOn(process.stdout, "write").mockImplementation(() => true);
  try {
    printWorkflow({
      id: "a",
      goal: "b",
      folder: "c",
      phase: "spec",
      status: "open",
      phases,
      blockers: [],
      damaged: [],
    });
    const text = write.mock.calls.join();
    return [text.split("§").length - 1, text.includes("Must fix"), /\d+ more findings?/.exec(text)?.[0]];
  } finally {
    write.mockRestore();
  }
}

test("`workflow status` shows 20, in the same way", () => {
  expect([20, 21].map(printed)).toEqual([
    [20, true, undefined],
    [20, true, "1 more finding"],
  ]);
});
