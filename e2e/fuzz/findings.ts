import { expect, test, vi } from "vitest";
import { Findings } from "../../apps/web/src/app/workflows/[id]/_components/findings.tsx";
import { list } from "./large/limit.ts";

// Only Next knows these paths.
vi.mock("@/components/run/place.tsx", () => ({ Place: "a" }));
vi.mock("@/components/ui/badge.tsx", () => ({ Badge: "b" }));
vi.mock("@/components/ui/text.tsx", () => ({ Text: "span" }));

function shown(count) {
  const findings = list(count, (at) => ({ severity: at === count - 1 ? "must-fix" : "suggestion" }));
  const tree = JSON.stringify(Findings({ findings }));
  return [tree.match(/"severity"/g).length, tree.includes("must-fix"), /\d+ more findings?/.exec(tree)?.[0]];
}

test("the dashboard shows 200 findings of a gate, with what must be fixed among them, and counts the rest", () => {
  expect([200, 201].map(shown)).toEqual([
    [200, true, undefined],
    [200, true, "1 more finding"],
  ]);
});
