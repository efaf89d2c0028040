import { createRedactor } from "@whytrail/redact";
import { describe, expect, it } from "vitest";
import { extractCommit } from "../../commit.ts";
import { loadNeededBlobs } from "../read.ts";

const WHY = "Retry twice because the proxy drops the first call.";
const CODE = { "src/net.js": "retry(2);" };
const lines = (kind, text) => (text ? text.split("\n").map((line) => ({ kind, text: line })) : []);

/** A text is a new file. `[removed, added]` is a hunk at line 10. */
function changesOf(files) {
  return Object.entries(files).map(([path, text]) => {
    const [before, after] = Array.isArray(text) ? text : [undefined, text];
    const start = before === undefined ? 1 : 10;
    return {
      path,
      binary: false,
      newOid: path,
      ...(before === undefined ? { status: "added" } : { status: "modified", oldOid: "old" }),
      hunks: [
        { oldStart: start, newStart: start, lines: [...lines("removed", before), ...lines("added", after)] },
      ],
    };
  });
}
const found = (files, message = "feat: work") =>
  extractCommit({ message, changes: { files: changesOf(files), contents: new Map() } }, createRedactor());
const quotes = (files, message?) =>
  found(files, message).decisions.flatMap(({ rationale, quoted_from }) =>
    rationale && quoted_from ? [[quoted_from.place, quoted_from.line, rationale]] : [],
  );

describe("a reason is quoted, with its place and line", () => {
  it.each([
    [
      "CHANGES.rst",
      ["", "-   Retry twice because the proxy drops\n    the first call. :issue:`12`"],
      "changelog",
      10,
    ],
    ["History.md", ["", `1.1 / 2020-01-01\n===\n\n  * ${WHY}`], "changelog", 13],
    ["NEWS", ["", `* ${WHY}`], "changelog", 10],
    ["docs/versionhistory.rst", ["", `- ${WHY}`], "changelog", 10],
    ["RELEASE_HISTORY.md", ["", `- ${WHY}`], "changelog", 10],
    [
      "pkg/CHANGELOG.md",
      ["", `### Fixed\n- ${WHY.replace("proxy", "[proxy](https://example.com)")}`],
      "changelog",
      11,
    ],
    [".changeset/red-cats.md", `---\n"net": patch\n---\n\n${WHY}`, "changelog", 5],
    ["changelog/12.bugfix.rst", WHY, "changelog", 1],
    ["newsfragments/12.feature", WHY, "changelog", 1],
    ["releasenotes/notes/retry.yaml", `---\nfixes:\n  - |\n    ${WHY}`, "changelog", 4],
    [".changes/unreleased/a.yaml", `kind: Fixed\nbody: ${WHY}\ntime: 2020`, "changelog", 2],
    [
      "net.py",
      `def call():\n    """Calls it.\n\n    ${WHY}\n\n    :param a: set because it must be\n    """`,
      "docstring",
      2,
    ],
    ["net.rs", `/// ${WHY}\nfn call() {}`, "docstring", 1],
    ["docs/net.md", ["", `## Retries\n\n${WHY}\n\n\`\`\`\nwait because it is slow\n\`\`\``], "docs", 12],
    [
      "docs/net.rst",
      ["", `of a sentence. ${WHY}\n\n.. code:: text\n\n    wait because it is slow`],
      "docs",
      10,
    ],
    ["tests/test_net.py", `def test_call():\n    """${WHY}"""`, "test", 2],
    ["net.test.js", `it("${WHY}", () => {});`, "test", 1],
  ])("from %s", (path, text, place, line) => {
    expect(quotes({ ...CODE, [path]: text })).toEqual([[place, line, WHY]]);
  });

  it.each([
    ["NEWS", "- Add a hook. This allows an app to override redirects."],
    ["NEWS", "- The command no longer fails if Python has no SSL."],
    ["NEWS", "- Omit the body of a 304, as required by RFC 9110."],
    ["NEWS", "- Fixed the client sending two bodies on a redirect."],
    ["NEWS", "- Fixed names being incorrectly escaped."],
    ["NEWS", "- Reject a dot in a name. The `.` has special meaning, it separates nested names."],
    ["NEWS", "- Deprecate iterators. They get exhausted, leading to skipped tests."],
    ["a.js", "// Copy the chunk first; the parser reuses its buffer"],
    ["a.js", "// Unlike the old parser, this one treats a bare LF as an error"],
    ["a.js", "// Same origin only, other URIs could be used for cache poisoning"],
    ["a.test.js", 'it("does not throw when the reader is canceled", () => {});'],
    ["a.js", "// buildStart is not called for this container"],
    ["a.js", "// Full parsing would require another library"],
    ["a.js", "// The URL may contain dots that leave the folder"],
    ["a.py", "# Delete the frame to break a circular reference"],
    ["docs/a.md", "Old keys still verify. This allows rotating keys without ending sessions."],
    ["NEWS", "- **fixed:** The `Range` header being ignored for HEAD requests"],
    ["NEWS", "- gh-12: Fix `KeyError` when the cache is empty"],
    ["NEWS", "- Reduce memory use by streaming the file."],
    ["NEWS", "- Use a heap for timers. This speeds up cancellation."],
    ["a.rs", "// Box the future, it is too large for the stack"],
    ["a.c", "// Windows reports a closed pipe as EINVAL"],
    ["a.go", "// We don't want to hold the lock across the call"],
    ["a.js", "// Set the status first so subscribers see the final value"],
    ["A.java", "/** This exists so that callers can replace the clock. */"],
    ["test_a.py", "# This test used to hang when the peer closed first"],
    ["NEWS", "- Decreased the start-up time of the worker on macOS."],
    ["NEWS", "- Add `Page.of` for easier construction of empty pages"],
    ["NEWS", "- **fixed:** The menu no longer shows an entry twice"],
    ["NEWS", "- Fixed ``pool.run``` leaking the caller's ``Token`` on exit."],
    ["a.rs", "/// Keep it out of public pages, as it prints the whole query."],
    ["a.rs", "/// It borrows the rows, allowing a page to render with no copy."],
    ["a.rs", "/// Wraps the socket such that any writer can send frames."],
    ["a.rs", "/// This type allows building a table at compile time."],
    ["a_test.go", "func TestCloseDoesNotLeakSockets(t *testing.T) {"],
  ])("in %s: %s", (path, text) => {
    expect(quotes({ ...CODE, [path]: text })).toHaveLength(1);
  });

  it("from a design document, though no code changes", () => {
    expect(quotes({ "docs/design.md": WHY })).toEqual([["docs", 1, WHY]]);
  });
});

describe("no reason is quoted from", () => {
  const items = (count) => Array.from({ length: count }, (_, at) => `- Step ${at}: ${WHY}`).join("\n");
  it.each([
    ["an item that tells what changed", { ...CODE, NEWS: "- Return 303 instead of 302 by default." }],
    ["an item that names only what was fixed", { ...CODE, NEWS: "- Fixed error handling in the client." }],
    [
      "an item's further changes",
      { ...CODE, NEWS: "- Simplify the logger. The logger has one format for all." },
    ],
    ["an item's label", { ...CODE, NEWS: "- BUG #12: Keep line ends where a match is replaced." }],
    ["where a bug shows", { ...CODE, NEWS: "- Fix a sorting bug when the list is long." }],
    ["a comment that retells a check", { "a.rb": "# The names of all headers must be strings." }],
    ["a comment that retells the code", { "a.js": "// Keep only the first value of each header" }],
    ["a step of a test", { ...CODE, "a.test.js": "// Emit connect to allow the callback to fire" }],
    ["many items", { ...CODE, NEWS: items(9) }],
    ["a few items without code", { NEWS: items(3) }],
    ["a generated item", { ...CODE, "CHANGELOG.md": `* ${WHY} ([abc1234](https://example.com))` }],
    ["a gathered fragment", { NEWS: ["", `- ${WHY}`], "changes/1.bugfix": [WHY, ""] }],
    ["a reflowed item", { NEWS: [`- ${WHY}`, `- ${WHY.replace("proxy ", "proxy\n  ")}`] }],
    ["a script named release", { "bin/release": WHY }],
    ["a tutorial", { "docs/guide.md": WHY }],
    ["advice to the reader", { ...CODE, "docs/guide.md": "You should retry because the proxy drops calls." }],
    ["instructions to agents", { ...CODE, "AGENTS.md": WHY }],
    ["a docstring about an API", { "a.py": 'def f():\n    """Sorts it so that the newest is first."""' }],
    ["a contract", { "a.rs": "/// Panics if the path is invalid because it has no slash.\nfn f() {}" }],
    ["a docstring's example", { "a.rs": "/// The following example fails because the name is taken." }],
    ["when an error occurs", { "a.rs": "/// This happens when the peer left because it was idle." }],
    ["what a flag holds", { "a.rs": "// Indicates if it wrote, it does not say anything about the size" }],
    ["what is checked", { "a.py": "# with one row left, check if it would fit on the page" }],
    ["a gain that is not named", { ...CODE, NEWS: "- Improved the message for a missing file." }],
    ["a feature named for a fault", { ...CODE, NEWS: "- Add a layer that turns panics into responses" }],
    [
      "the set-up of a Rust file's own tests",
      { ...CODE, "a.rs": "#[cfg(test)]\nmod tests {\n    // Mock the clock because it is slow\n}" },
    ],
    ["a string that is data", { "a.py": `a = {\n  "b":\n    """${WHY}""",\n}\nc = """${WHY}"""` }],
    ["a test's set-up", { ...CODE, "a.test.js": "// Mock the clock because it is slow" }],
    ["a plain test name", { ...CODE, "a.test.js": 'it("should accept a relative path", () => {});' }],
    ["a file of secrets", { "secrets.yml": `# ${WHY}`, ".secrets/NEWS": WHY }],
  ])("%s", (_, files) => {
    expect(quotes(files)).toEqual([]);
  });

  it.each(["Release 2.0", "chore(release): v2.0.0", "2.0.0", WHY])("the changelog of %j", (subject) => {
    expect(quotes({ ...CODE, NEWS: `- ${WHY}` }, subject)).toEqual([]);
  });
});

it("keeps a changelog item without a reason as a fact", () => {
  expect(found({ NEWS: "- Add the `root` option" }).decisions).toMatchObject([
    { title: "Add the `root` option", rationale: "", source: "diff", quoted_from: { place: "changelog" } },
  ]);
});

it("keeps a reason once, and no weak passage beside a strong one", () => {
  const files = { "a.js": `// ${WHY}\nf();\n// The list may contain more`, NEWS: `- ${WHY}` };
  expect(quotes(files)).toEqual([["changelog", 1, WHY]]);
});

it("keeps no weak passage beside a reason in the message", () => {
  const files = { "a.js": "// The list may contain more" };
  expect(quotes(files)).toHaveLength(1);
  expect(quotes(files, "feat: page it, because the list is slow")).toEqual([]);
});

it.each(["// SAFETY: valid because the buffer outlives the call", "// Cast it, because mypy loses the type"])(
  "keeps %s only where there is no other reason",
  (text) => {
    expect(quotes({ "a.rs": text })).toHaveLength(1);
    expect(quotes({ "a.rs": text }, "feat: page it, because the list is slow")).toEqual([]);
  },
);

it("keeps a comment as a third reason only if it is explicit", () => {
  const third = (text) => quotes({ "a.js": `// ${WHY}\nf();\n// ${text}` }, "page it, because it is slow");
  expect(third("Sort the rows so that the newest is first")).toHaveLength(1);
  expect(third("Sort the rows because the pager needs an order")).toHaveLength(2);
});

it("leaves a changelog item's credit out", () => {
  const item = "Fixed a crash on close -- by :user:`ann` and :user:`bob`.";
  expect(quotes({ ...CODE, NEWS: `- ${item}` })).toEqual([["changelog", 1, "Fixed a crash on close."]]);
});

it("takes a fix's cause from a passage that tells of the fault, unless the message names one", () => {
  const item = "Previously the socket was closed twice, which broke the pool.";
  const files = { ...CODE, NEWS: `- ${item}` };
  expect(found(files, "fix: flaky pool")).toMatchObject({
    bugs: [{ symptom: "flaky pool", root_cause: item, source: "comment", quoted_from: { path: "NEWS" } }],
    decisions: [],
  });
  expect(found(files, "fix: flaky pool\n\nRoot cause: a race")).toMatchObject({
    bugs: [{ root_cause: "a race", source: "message" }],
    decisions: [{ rationale: item }],
  });
});

it.each(["NEWS", "docs/design.md"])("redacts %s before it is joined or cut", (path) => {
  const secret = ["Xk29", "fmQ7", "zLp4", "Vw81"].join("");
  for (const text of [
    `- Changed because the password is\n  ${secret}`,
    `- ${"x ".repeat(280)}because token=${secret}${secret}`,
    ["", `${secret} and more. Changed because it is old.`],
  ]) {
    const all = JSON.stringify(found({ [path]: text }));
    expect(all).toContain("because");
    expect(all).not.toContain(secret.slice(0, 6));
  }
});

it("loads a whole file only for a reason in a comment of code that was there before", async () => {
  const asked = [];
  const files = changesOf({
    NEWS: ["", `- ${WHY}`],
    "docs/a.md": ["", WHY],
    "new.c": `// ${WHY}`,
    "plain.c": ["", "// Read it as a list"],
    "reason.c": ["", `// ${WHY}`],
  });
  await loadNeededBlobs({ read: async (oid) => void asked.push(oid) }, { files, truncated: false });
  expect(asked).toEqual(["reason.c"]);
});

it.each([
  ["CHANGELOG.md", "- Load lazily, so that acme\\_bank and Project `Falcon` can start"],
  ["test_a.py", "def test_does_not_leak_the_socket_for_Project_Falcon():\n    pass"],
])("a denied name is not quoted from %s", (path, text) => {
  const changes = { files: changesOf({ [path]: text }), contents: new Map() };
  const redactor = createRedactor({ deny: ["Project Falcon", "acme_*"] });
  const stored = JSON.stringify(extractCommit({ message: "Load", changes }, redactor));
  expect(stored).toContain("[REDACTED]");
  expect(stored).not.toMatch(/falcon|acme/i);
});
