/** A tiny Node project, and all that a good workflow would write to add discounts to it. */

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

const CART = `export function total(prices) {
  return prices.reduce((sum, price) => sum + price, 0);
}
`;

const DISCOUNT = `export function discounted(cents, percent) {
  if (!(percent >= 0 && percent <= 100)) throw new RangeError("percent must be from 0 to 100");
  return Math.round((cents * (100 - percent)) / 100);
}
`;

const testFile = (name: string, from: string, title: string, body: string): string =>
  `import assert from "node:assert/strict";
import { test } from "node:test";
import { ${name} } from "../src/${from}.js";

test("${title}", () => {
  ${body}
});
`;

const SPEC = `# Discounts

## Requirements

- R1: A shop can take a percentage off a total that is given in cents.
- R2: A percentage below 0 or above 100 is refused.

## Acceptance criteria

- AC1: \`discounted(1000, 10)\` gives 900.
- AC2: \`discounted(999, 50)\` gives 500: half a cent rounds up.
- AC3: \`discounted(1000, 101)\` throws a RangeError.

## Constraints

- No new dependency, and \`total\` behaves as before.

## Open questions

None.
`;

const planOf = (complexity: "L1" | "L2"): string => `# Plan

## Complexity

${complexity}: ${complexity === "L1" ? "one pure function, with no storage" : "discounts are a new domain concept"}.

## Approach

A pure function in a file of its own. Amounts stay whole cents, since fractions of a float drift when added.

## Tasks

1. Add \`discounted\` to src/discount.js, with a test of AC1 and AC2.
2. Refuse a percentage out of range, with a test of AC3.
`;

const USE_CASES = `# Use cases

## Main flows

1. A clerk gives 10% off a cart of 1000 cents, and the customer pays 900.

## Failures and edge cases

- A clerk types 101%. The discount is refused, and the total stays as it was.
`;

const NON_FUNCTIONAL = `# Non-functional design

## Performance

One multiplication for each cart, so nothing needs a cache.

## Security

The percentage comes from a form, so its range is checked before use.

## Reliability

The function keeps no state, and a refused call changes nothing.
`;

const E2E_PLAN = `# End-to-end test plan

## Environment

Node 20 or later, and no service.

## Scenarios

- \`discount\` takes 10% and 50% off, and checks AC1 and AC2.
- \`range\` asks for 101% off, and checks AC3.
`;

const CASES = [
  {
    id: "discount",
    title: "A percentage is taken off",
    command: "node test/discount.test.js",
    scope: "core",
    depends_on: [] as string[],
  },
  {
    id: "range",
    title: "A percentage out of range is refused",
    command: "node test/range.test.js",
    scope: "noncore",
    depends_on: ["discount"],
  },
];

const PR = `# Add percentage discounts

## Summary

Adds \`discounted\`, so that a shop can take a percentage off a total.

## Decisions

- Amounts stay whole cents, since fractions of a float drift when added.

## Testing

The cases \`discount\` and \`range\` cover the three acceptance criteria.
`;

const COMMANDS = { test: "node --test", lint: "node --check src/cart.js" };

export const FEATURE = {
  goal: "Add percentage discounts",
  /** To commit before the workflow starts. */
  files: {
    "package.json": json({ name: "shop", version: "1.0.0", type: "module", scripts: COMMANDS }),
    "src/cart.js": CART,
    "test/cart.test.js": testFile("total", "cart", "prices add up", "assert.equal(total([2, 3]), 5);"),
  },
  /** For `commands` in the project's config, which saves starting npm. */
  commands: COMMANDS,
  /** What each phase's author writes, by its name in the workflow's folder. */
  deliverables: {
    spec: { "spec.md": SPEC },
    plan: {
      "plan.md": planOf("L1"),
      "use-cases.md": USE_CASES,
      "non-functional-design.md": NON_FUNCTIONAL,
      "e2e-test-plan.md": E2E_PLAN,
      "test-cases.json": json({ version: 1, cases: CASES }),
    },
    dev: {},
    test: {},
    pr: { "pr.md": PR },
  },
  planL2: planOf("L2"),
  cases: CASES,
  /** What dev writes, by its path in the checkout. */
  code: {
    "src/discount.js": DISCOUNT,
    "test/discount.test.js": testFile(
      "discounted",
      "discount",
      "a percentage is taken off",
      "assert.deepEqual([discounted(1000, 10), discounted(999, 50)], [900, 500]);",
    ),
    "test/range.test.js": testFile(
      "discounted",
      "discount",
      "a percentage out of range is refused",
      "assert.throws(() => discounted(1000, 101), RangeError);",
    ),
  },
  /** With this, the case `discount` fails. */
  brokenCode: { "src/discount.js": DISCOUNT.replace("Math.round", "Math.floor") },
  /** The JSON that passes `workflow-authenticity`, and a reply of `workflow-retrospect`. */
  replies: {
    "workflow-authenticity": { authentic: true, findings: [] },
    "workflow-retrospect": {
      decisions: [
        {
          title: "Keep prices in whole cents",
          reason: "Whole cents keep the rounding rule simple.",
          rejected: [{ option: "Decimal fractions", why: "they round differently by machine" }],
        },
      ],
    },
  },
};

/** A phase's deliverables by their paths in the checkout, for `repo.write`. */
export function deliverablesIn(
  folder: string,
  phase: keyof typeof FEATURE.deliverables,
): Record<string, string> {
  const files = Object.entries<string>(FEATURE.deliverables[phase]);
  return Object.fromEntries(files.map(([file, text]) => [`${folder}/${file}`, text]));
}
