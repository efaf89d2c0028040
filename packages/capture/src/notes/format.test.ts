import { readFileSync } from "node:fs";
import { createRedactor } from "@whytrail/redact";
import { decodeText } from "@whytrail/system";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatPreview } from "./preview.ts";
import { branchFolder } from "./storage/folders.ts";
import { formatBlock, formatLog, readBlocks } from "./text/blocks.ts";
import { composeNote } from "./text/compose.ts";
import { noteFindings, readNote } from "./text/parse.ts";

const TIME = "2026-03-02T09:15:00.000Z";
const redactor = createRedactor();
const sample = readFileSync(new URL("fixtures/session.log", import.meta.url), "utf8");
const read = (log) =>
  readBlocks(decodeText(Buffer.from(log), "session.log")).map((block) => readNote(block, "main", redactor));
const strings = (value) => (typeof value === "string" ? [value] : Object.values(value).flatMap(strings));

describe("session.log", () => {
  it("reads the format that log writes", () => {
    const files = ["src/poll.ts", "docs/how we poll.md"];
    expect(read(sample)).toMatchObject([
      {
        time: TIME,
        findings: {
          decisions: [
            {
              title: "Keep jobs in Postgres",
              rationale: "Keep jobs in Postgres, because one backup covers both",
              source: "note",
            },
          ],
        },
      },
      {
        files,
        findings: {
          supersedes: ["019a3b4c"],
          decisions: [
            {
              title: "Poll every 5 s",
              rationale:
                "The café's proxy drops idle sockets.\nRisk: is only a word here.\n## And this is no header.",
              rejected_alternatives: [{ option: "WebSockets", reason: "need sticky sessions" }],
              risk: "More requests",
              files,
            },
          ],
        },
      },
      {
        findings: {
          decisions: [],
          bugs: [{ symptom: "重复扣款", root_cause: "A retry had no key", fix: "Send one" }],
        },
      },
    ]);
  });

  const crlf = sample.replaceAll("\n", "\r\n");
  const wide = (text) => Buffer.from(text, "utf16le");
  it.each([
    ["CRLF and a BOM", `\ufeff${crlf}`],
    [
      "no-break spaces and colour codes",
      sample.replaceAll(" ", "\u00a0").replace("Keep", "\x1b[32mKeep\x1b[0m"),
    ],
    ["no final newline", sample.trimEnd()],
    ["a title", `# Session log\n\n${sample}`],
    ["UTF-16", wide(`\ufeff${crlf}`)],
    ["big-endian UTF-16", wide(`\ufeff${crlf}`).swap16()],
  ])("reads the same with %s", (_name, log) => {
    expect(read(log)).toEqual(read(sample));
  });

  it.each([
    ["Use A because B", [["Use A", "Use A because B"]]],
    [
      "## Use A\nB\n\n## Use C\nD",
      [
        ["Use A", "B"],
        ["Use C", "D"],
      ],
    ],
    ["### 2026-03-02 10:00 Use A\nB", [["Use A", "B"]]],
    ["## [2026-03-02]\n## Decision\nUse A\n\n## Reason\nB", [["Use A", "B"]]],
    ["Use A\n```sh\n# not a note\n```", [["Use A", "```sh\n# not a note\n```"]]],
    ["Use A\nReason: B", [["Use A", "B"]]],
    ["## 2026-03-02\n\n", []],
  ])("reads %j, written by hand", (log, expected) => {
    expect(read(log).flatMap((note) => note.findings.decisions.map((d) => [d.title, d.rationale]))).toEqual(
      expected,
    );
  });

  it.each([
    ["a.ts b/c.ts", ["a.ts", "b/c.ts"]],
    ["`a.ts`、./src/", ["a.ts", "src"]],
    ["\n- src\\a.ts\n- my notes.md", ["src/a.ts", "my notes.md"]],
    ["a.ts (new), b.ts", ["a.ts", "b.ts"]],
    ["`a.ts`: retries, twice", ["a.ts"]],
    ["a.ts and b.ts", ["a.ts", "b.ts"]],
    ["none", []],
    ["all of the parser", []],
  ])("reads Files: %j", (value, files) => {
    expect(read(`Decision: A\nFiles: ${value}`)[0].files).toEqual(files);
  });

  it("redacts a key block that spans lines, and keeps the labels after one with no end", () => {
    const [begin, body] = [
      ["-----BEGIN", "PRIVATE KEY-----"].join(" "),
      "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC".repeat(2),
    ];
    expect(JSON.stringify(read(`Decision: rotate\nReason: ${begin}\n${body}\n${body}`))).not.toContain(body);
    const findings = noteFindings({ text: `Rotate\n${begin}\n${body}`, risk: "downtime" }, redactor);
    expect(JSON.stringify(findings)).not.toContain(body);
    expect(findings.decisions[0].risk).toBe("downtime");
  });
});

describe("any note", () => {
  const marks = [
    "\n",
    "\n",
    "\n\n",
    "## ",
    `## ${TIME}`,
    "# ",
    "\\",
    "- ",
    "```",
    "  ",
    "    ",
    "Reason: ",
    "**Bug**: ",
    "Decision: ",
    "Files: ",
    "Supersedes: ",
    "Rejected: ",
    "Fix: ",
    " because ",
    " instead of ",
    " | ",
    ", ",
    ". ",
    " (",
    ")",
  ];
  // Each `@` becomes a word that occurs once.
  const text = (prefix) =>
    fc
      .array(fc.oneof(fc.constantFrom(...marks), fc.constant("@ ")), { maxLength: 24 })
      .map((parts) => `${parts.join("")} @`.replace(/@/g, (_, at) => `${prefix}${at}x`));
  const options = { seed: 1, numRuns: 1500 };

  it("comes back from the log as it went in", () => {
    fc.assert(
      fc.property(fc.array(text("w"), { maxLength: 3 }), (texts) => {
        const notes = texts.map((free) => composeNote({ text: free }, redactor));
        expect(
          readBlocks(notes.map((note) => formatBlock(TIME, note)).join("")).map((block) => block.text),
        ).toEqual(notes);
      }),
      options,
    );
  });

  it("keeps a field's value whole, whatever its lines look like", () => {
    fc.assert(
      fc.property(text("r"), text("l"), (reason, lesson) => {
        const { decisions, bugs } = noteFindings({ decision: "A", reason, bug: "B", lesson }, redactor);
        const tidy = (value) => value.replace(/ +$/gm, "").trim();
        expect(decisions).toMatchObject([{ title: "A", rationale: tidy(reason) }]);
        expect(bugs).toMatchObject([{ symptom: "B", lesson: tidy(lesson) }]);
      }),
      options,
    );
  });

  it("loses no word on the way to its findings", () => {
    fc.assert(
      fc.property(text("w"), (log) => {
        const notes = read(log);
        const kept = strings(notes.map((note) => note.findings)).join(" ");
        for (const word of log.match(/w\d+x/g)) expect(kept).toContain(word);
        for (const { title } of notes.flatMap((note) => note.findings.decisions)) expect(title).not.toBe("");
      }),
      options,
    );
  });

  it("stays one note when its log is written again", () => {
    fc.assert(
      fc.property(text("a"), text("b"), (first, second) => {
        const blocks = [...readBlocks(first), ...readBlocks(second)];
        expect(readBlocks(formatLog(blocks, TIME)).map((block) => block.text)).toEqual(
          blocks.map((block) => block.text),
        );
      }),
      options,
    );
  });
});

it.each([
  ["feature/登录", "feature/登录"],
  ['a|b<"c>', "a%7Cb%3C%22c%3E"],
  ["../../x", "%2E%2E/%2E%2E/x"],
  ["fix./NUL.txt", "fix%2E/%4EUL.txt"],
  ["a/session.log", "a/%73ession.log"],
  ["a%7Cb", "a%257Cb"],
])("keeps the notes of %j in %j", (branch, folder) => {
  expect(branchFolder(branch)).toBe(`.context/current/branches/${folder}`);
});

it("escapes the preview's cells", () => {
  expect(formatPreview(read("a | <b> ![i](u) \\\nNext\nLast")).split("\n")[4]).toBe(
    "|  | a \\| &lt;b> ![i]\\(u) \\\\ | a \\| &lt;b> ![i]\\(u) \\\\ | Next<br>Last |  |",
  );
});
