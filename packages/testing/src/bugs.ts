import { type AgentScript, type ScriptedReply, shellQuote } from "./agent-script.ts";

/** A small project with a real bug that its tests miss, and what a good debugger would say and write. */
export interface Bug {
  /** To commit. */
  files: Record<string, string>;
  problem: string;
  /** Fails until the bug is fixed. */
  repro: string;
  source: string;
  fixedSource: string;
  testFile: string;
  /** The test file with the regression test added. */
  regression: string;
  /** The JSON of each step's reply. */
  replies: ReturnType<typeof repliesFor>;
}

/** A reply in JSON that first writes files, in folders that exist. */
export function replyWith(json: object, files: Record<string, string> = {}): ScriptedReply {
  const writes = Object.entries(files).map(
    ([path, text]) => `printf %s ${shellQuote(text)} >${shellQuote(path)}`,
  );
  return { sh: writes.join("\n"), text: JSON.stringify(json) };
}

/** An agent that fixes the bug: `scriptAgents(repo.sandbox, { claude: bugFixingAgent(NODE_BUG) })`. `steps` replace its own. */
export function bugFixingAgent(bug: Bug, steps: AgentScript = {}): AgentScript {
  const { replies } = bug;
  return {
    investigate: replyWith(replies.investigate),
    diagnose: replyWith(replies.diagnose),
    "write-test": replyWith(replies["write-test"], { [bug.testFile]: bug.regression }),
    fix: replyWith(replies.fix, { [bug.source]: bug.fixedSource }),
    simplify: replyWith({ summary: "Nothing to simplify." }),
    "review-fix": replyWith({ findings: [] }),
    ...steps,
  };
}

function repliesFor(path: string, testFile: string, testName: string, loop: string) {
  const change = { change: "convergent", change_reason: "A total is meant to hold every price." };
  return {
    investigate: {
      hypotheses: [
        {
          claim: "The loop starts at the second price",
          place: { path, line: 3 },
          observation: "The index starts at 1.",
          prediction: "A cart of one item costs 0.",
        },
      ],
    },
    diagnose: {
      verdict: "confirmed",
      root_cause: "The loop in total starts at index 1, so the first price is never added.",
      chain: [
        { claim: "The loop skips index 0", evidence: { path, line: 3, quote: loop } },
        { claim: "The short sum is returned", evidence: { path, line: 5, quote: "return sum" } },
      ],
      test_file: testFile,
      plan: "Start the loop at 0.",
      files: [path],
      ...change,
      design_fault: false,
      options: [{ option: "Start the loop at 0", tradeoff: "Totals rise to what they should be" }],
      recommendation: "Start the loop at 0.",
      confidence: "high",
    },
    "write-test": { test_file: testFile, test_name: testName },
    fix: {
      subject: "count the first item in a cart's total",
      fix: "The loop starts at index 0.",
      prevention: "Test sums with a cart that is not empty.",
      ...change,
    },
  };
}

const PROBLEM = "The cart total leaves out the first item";

const nodeSource = (first: number): string => `export function total(prices) {
  let sum = 0;
  for (let at = ${first}; at < prices.length; at++)
    sum += prices[at];
  return sum;
}
`;

const NODE_TEST = `import assert from "node:assert/strict";
import { test } from "node:test";
import { total } from "../src/cart.js";

test("an empty cart costs nothing", () => {
  assert.equal(total([]), 0);
});
`;

export const NODE_BUG: Bug = {
  files: {
    "package.json": `${JSON.stringify({ name: "shop", type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
    "src/cart.js": nodeSource(1),
    "test/cart.test.js": NODE_TEST,
    "repro.js": `import { total } from "./src/cart.js";

console.log("total:", total([2, 3]));
process.exitCode = total([2, 3]) === 5 ? 0 : 1;
`,
  },
  problem: PROBLEM,
  repro: "node repro.js",
  source: "src/cart.js",
  fixedSource: nodeSource(0),
  testFile: "test/cart.test.js",
  regression: `${NODE_TEST}
test("the first item counts", () => {
  assert.equal(total([2, 3]), 5);
});
`,
  replies: repliesFor("src/cart.js", "test/cart.test.js", "the first item counts", "let at = 1"),
};

const pythonSource = (first: number): string => `def total(prices):
    sum = 0
    for at in range(${first}, len(prices)):
        sum += prices[at]
    return sum
`;

const PYTHON_TEST = `import unittest

from cart import total


class TotalTest(unittest.TestCase):
    def test_empty(self):
        self.assertEqual(total([]), 0)
`;

export const PYTHON_BUG: Bug = {
  files: {
    ".gitignore": "__pycache__/\n",
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1.0.0"\n',
    "cart.py": pythonSource(1),
    "test_cart.py": PYTHON_TEST,
    "repro.py": "from cart import total\n\nassert total([2, 3]) == 5, total([2, 3])\n",
  },
  problem: PROBLEM,
  repro: "python3 repro.py",
  source: "cart.py",
  fixedSource: pythonSource(0),
  testFile: "test_cart.py",
  regression: `${PYTHON_TEST}
    def test_first_item(self):
        self.assertEqual(total([2, 3]), 5)
`,
  replies: repliesFor("cart.py", "test_cart.py", "test_first_item", "range(1, len(prices))"),
};
