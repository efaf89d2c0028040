import { createRedactor } from "@whytrail/redact";
import { expect, test } from "vitest";
import { quoteComments } from "./quote-comments.ts";

/** Asks about the line that holds `HERE`. */
function quotes(path, source) {
  const lines = source.split("\n");
  const start = lines.findIndex((line) => line.includes("HERE")) + 1;
  return quoteComments(path, { lines, spans: [] }, { start, end: start }, createRedactor());
}

test.each([
  [
    "a.ts",
    "// Sorted, because the API\r\n// returns any order.\r\nHERE();",
    ["Sorted, because the API returns any order."],
  ],
  ["a.ts", "// About the first\nfirst();\n\nHERE();", []],
  ["a.ts", "first(); // About the first\nHERE(); // At the end", ["At the end"]],
  ["a.ts", 'const url = "a // not a comment";\nHERE();', []],
  ["a.ts", "/** About one. */\nfunction one() {}\nfunction two() {\n  HERE();\n}", []],
  ["a.ts", "/** About one. */\nconst one = 1;\nconst HERE = 2;", []],
  ["a.ts", "// Copyright 2020 Acme, all rights reserved\nHERE();", []],
  ["a.ts", "// old(call);\nHERE();", []],
  [
    "a.ts",
    "/** The class. */\nclass A {\n  /**\n   * The method.\n   * @param a a thing\n   */\n  @logged\n  async run(a) {\n    // The loop\n    for (;;) {\n\n      HERE();\n    }\n  }\n}",
    ["The loop", "The method."],
  ],
  [
    "a.py",
    'def one(\n    a,\n):\n    """The summary.\n\n    More on another thing.\n    """\n    if a:\n        HERE()',
    ["The summary."],
  ],
  ["a.py", 'def HERE():\n    r"""Its own words."""\n    pass', ["Its own words."]],
  ["a.py", 'def one():\n    run(\n        """select a from b""",\n        HERE,\n    )', []],
  ["a.c", "/* The function. */\nstatic int one(void)\n{\n\tHERE();\n}", ["The function."]],
  ["a.go", "// One does it.\nfunc One() {\n\tHERE()\n}", ["One does it."]],
  ["a.yml", "# 因为网关很慢\ntimeout: HERE", ["因为网关很慢"]],
  ["a.sh", "#!/usr/bin/env bash\nHERE", []],
  ["secrets.yml", "# The old one was opensesame\nHERE: 1", []],
])("in %s, %j", (path, source, expected) => {
  expect(quotes(path, source).map(({ text }) => text)).toEqual(expected);
});

test("a comment says where it is and whether it gives a reason, and holds no secret", () => {
  const source = `def one():\n    """Does it."""\n    # Use ghp_${"aB3".repeat(12)} because CI has no login\n    HERE()`;
  expect(quotes("a.py", source)).toMatchObject([
    {
      kind: "comment",
      about: "lines",
      start: 3,
      text: "Use [REDACTED] because CI has no login",
      gives_reason: true,
    },
    { kind: "docstring", about: "definition", start: 2, gives_reason: false },
  ]);
});
