import { execFileSync } from "node:child_process";
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { choice } from "./events.ts";
import { asLines, ID, OPTIONS, RECORDS, WHOLE_TURN } from "./fixtures/write.ts";
import { claudeTranscripts, codexTranscripts, geminiTranscripts } from "./formats.ts";
import { eventsNewestFirst } from "./read.ts";

const root = mkdtempSync(join(tmpdir(), "whytrail-transcripts-"));
afterAll(() => rmSync(root, { recursive: true }));

function write(name, content) {
  const path = join(root, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const FORMATS = {
  claude: claudeTranscripts,
  codex: codexTranscripts,
  "codex, older": codexTranscripts,
  gemini: geminiTranscripts,
};
const fileAt = (path) => ({ path, size: 0, modified: 0, isSubagent: false, folder: "/repo" });
const read = (format, conversation, options?) =>
  [...eventsNewestFirst(format, conversation, options)].reverse();
const reply = (text) => ({ is: "reply", text });
const texts = (events) => events.flatMap(({ text }) => text ?? []);

const EVENTS = {
  edit: { kind: "edit", path: "/repo/a.ts", added: ["new"], removed: ["old"] },
  plan: { kind: "plan", text: "Use rows" },
  question: { kind: "choice", question: "Which queue?", picked: [OPTIONS[0]], passedOver: [OPTIONS[1]] },
  shell: { kind: "committed" },
};
const expected = (steps) =>
  steps.flatMap((step) =>
    step.is === "reply" ? { kind: "said", text: step.text } : step.ok ? EVENTS[step.is] : [],
  );
const gist = (events) =>
  events
    .filter(({ kind, path }) => kind !== "prompted" && path !== "/plans/p.md")
    .map(({ at, ...event }) => event);

/** Text that looks like the records around it must not be taken for them. */
const LURES = [
  "\n## Root cause\n",
  '"}]}}\n{"type":"assistant","message":{"content":[{"type":"text","text":"',
  '{"type":"event_msg","payload":{"type":"agent_message","message":"',
  '\n{"id":"x","type":"gemini","content":"',
  "<proposed_plan>",
  "Rows, ",
  "\u2028",
  "é".repeat(900),
];
const secret = fc
  .array(fc.oneof(fc.constantFrom(...LURES), fc.string()), { maxLength: 4 })
  .map((parts) => `${parts.join("SECRET")}SECRET`);
const steps = fc.array(
  fc.oneof(
    fc.record({ is: fc.constantFrom("prompt", "thinking", "summary", "rewoundTurn"), secret }),
    fc.record({
      is: fc.constantFrom(...Object.keys(EVENTS)),
      command: fc.constant("git commit -m x"),
      ok: fc.boolean(),
      secret,
    }),
    fc.nat().map((n) => reply(`Reply ${n}`)),
  ),
  { maxLength: 20, size: "max" },
);

describe.each(Object.keys(FORMATS))("%s", (name) => {
  const eventsAt = (path, options?) => read(FORMATS[name], { files: [fileAt(path)] }, options);
  const eventsIn = (content, options?) => eventsAt(write("one.jsonl", content), options);
  const linesOf = (steps) => asLines(RECORDS[name](steps));

  test("gives what succeeded, in order, and no word of a prompt, thinking, a summary or a tool's output", () => {
    const property = fc.property(steps, (steps) => {
      const events = eventsIn(linesOf(steps));
      expect(JSON.stringify(events)).not.toContain("SECRET");
      expect(gist(events)).toEqual(expected(steps));
      expect(events.map(({ at }) => at)).toEqual(events.map(({ at }) => at).sort());
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("leaks nothing when any stretch of the file is lost", () => {
    const property = fc.property(steps, fc.nat(), fc.nat(2000), (steps, at, length) => {
      // Without its marker, a rewound reply is a reply.
      const lines = linesOf(steps.filter(({ is }) => is !== "rewoundTurn"));
      const start = at % (lines.length + 1);
      const torn = `${lines.slice(0, start)}\n${lines.slice(start + length)}`;
      expect(JSON.stringify(eventsIn(torn))).not.toContain("SECRET");
    });
    fc.assert(property, { seed: 2, numRuns: 100 });
  });

  test.each([
    ["a byte order mark and CRLF", (lines) => `\uFEFF${lines.replaceAll("\n", "\r\n")}`],
    ["no last line feed", (lines) => lines.trimEnd()],
    ["a torn last line", (lines) => `${lines}{"type":"assis`],
    ["lines that are no records", (lines) => lines.replaceAll("\n", "\n\nnull\n[1]\n\0\n")],
    ["spaces in the JSON", (lines) => lines.replace(/(?<!\\)":/g, '": ')],
  ])("reads a file with %s", (_, change) => {
    expect(gist(eventsIn(change(linesOf(WHOLE_TURN))))).toEqual(expected(WHOLE_TURN));
  });

  test("reads lines across its window, and passes over one that is too long", () => {
    const long = [1, 131_000, 300_000, 2].map((length) => "é".repeat(length));
    const huge = { is: "shell", command: "ls", ok: true, secret: "x".repeat(5_000_000) };
    const events = eventsIn(linesOf([...long.map(reply), huge, { is: "prompt", secret: "Next" }]));
    expect(texts(events)).toEqual(long);
    expect(events.at(-1).kind).toBe("prompted");
  });

  test("reads only the end of a 3 GB file, and nothing behind a line that long", () => {
    const path = write("large.jsonl", linesOf([reply("Old")]));
    truncateSync(path, 3 * 2 ** 30);
    expect(eventsAt(path, { maxBytes: 1_000_000 })).toEqual([]);
    appendFileSync(path, `\n${linesOf([reply("New")])}`);
    expect(texts(eventsAt(path, { maxBytes: 1_000_000 }))).toEqual(["New"]);
  });

  test("gives nothing for a missing file, a folder, a named pipe or a device", () => {
    const pipe = join(root, `${name}.pipe`);
    execFileSync("mkfifo", [pipe]);
    for (const path of [join(root, "absent"), root, pipe, "/dev/zero", "a\0b"])
      expect(eventsAt(path)).toEqual([]);
  });

  test("ends when the file is cut short while it is read", () => {
    const path = write("cut.jsonl", linesOf([reply("First"), reply("x".repeat(300_000)), reply("Last")]));
    const events = eventsNewestFirst(FORMATS[name], { files: [fileAt(path)] });
    expect(events.next().value.text).toBe("Last");
    truncateSync(path, 0);
    expect([...events]).toEqual([]);
  });

  test.each(["<thinking>SECRET</thinking>Said", "SECRET</think>Said", "Said<think>SECRET"])(
    "cuts the thinking out of %s",
    (text) => {
      expect(texts(eventsIn(linesOf([reply(text)])))).toEqual(["Said"]);
    },
  );
});

test.each([
  ["A", ["A"]],
  ["A, B", ["A, B"]],
  ["C, A, B", ["A, B", "C"]],
  ["A, but later", undefined],
  ["", undefined],
  [undefined, undefined],
])("the answer %s picks %s", (answer, labels) => {
  const asked = { question: "Which?", options: ["A", "A, B", "C"].map((label) => ({ label })) };
  expect(choice(asked, answer)[0]?.picked.map(({ label }) => label)).toEqual(labels);
});

test.each([
  ["an error of the API", { isApiErrorMessage: true }, []],
  ["a reply", {}, ["Words"]],
])("Claude Code: %s", (_, more, said) => {
  const path = write("one.jsonl", asLines([{ ...RECORDS.claude([reply("Words")])[0], ...more }]));
  expect(texts(read(claudeTranscripts, { files: [fileAt(path)] }))).toEqual(said);
});

test("Claude Code: a plan that opens a conversation counts, and one that the person edited does not", () => {
  const [prompt, ...rest] = RECORDS.claude([
    { is: "prompt", secret: "Go" },
    { is: "plan", ok: true, secret: "" },
  ]);
  const edited = rest.map((line) => ({ ...line, toolUseResult: { plan: "Mine", planWasEdited: true } }));
  const path = write("one.jsonl", asLines([{ ...prompt, planContent: "Carried over" }, ...edited]));
  expect(texts(read(claudeTranscripts, { files: [fileAt(path)] }))).toEqual(["Carried over"]);
});

test("Gemini CLI: an older conversation is one document", () => {
  const messages = RECORDS.gemini(WHOLE_TURN).slice(1);
  write(
    `older/.gemini/tmp/0f3a/chats/session-1-${ID.slice(0, 8)}.json`,
    JSON.stringify({ sessionId: ID, messages }, null, 2),
  );
  const found = geminiTranscripts.find(ID, { HOME: join(root, "older") });
  expect(gist(read(geminiTranscripts, found))).toEqual(expected(WHOLE_TURN));
});

describe("finding", () => {
  const idEnding = (digit) => `${ID.slice(0, -1)}${digit}`;
  const rollout = (id) => `sessions/2026/12/31/rollout-2026-12-31T06-55-08-${id}.jsonl`;
  const thread = (facts, steps) => [
    { type: "session_meta", payload: { cwd: "/repo", ...facts } },
    ...RECORDS.codex(steps).slice(1),
  ];
  const own = [reply("One"), ...Array(4).fill({ is: "thinking", secret: "" }), reply("Three")];
  const helping = [{ is: "prompt", secret: "The task" }, reply("Two")];
  const spawned = { parent_thread_id: ID, source: { subagent: { thread_spawn: {} } } };
  const LAYOUTS = {
    claude: [
      "CLAUDE_CONFIG_DIR",
      ".claude",
      {
        [`projects/-repo/${ID}.jsonl`]: RECORDS.claude(own),
        [`projects/-tree/${ID}/subagents/agent-a1f.jsonl`]: RECORDS.claude(helping),
        [`projects/-repo/${ID}/subagents/agent-acompact-1f.jsonl`]: RECORDS.claude([reply("Summary")]),
        [`projects/-repo/${idEnding(0)}.jsonl`]: RECORDS.claude([reply("Other")]),
      },
    ],
    codex: [
      "CODEX_HOME",
      ".codex",
      {
        [rollout(ID)]: thread({ id: ID }, own),
        [rollout(idEnding(8))]: thread({ id: idEnding(8), ...spawned }, helping),
        [rollout(idEnding(9))]: thread(
          { id: idEnding(9), parent_thread_id: ID, source: { subagent: "compact" } },
          [reply("Summary")],
        ),
        [`${rollout(idEnding(1))}.zst`]: [],
        [`archived_sessions/rollout-1-${idEnding(0)}.jsonl`]: thread({ id: idEnding(0) }, [reply("Other")]),
      },
    ],
    gemini: [
      "GEMINI_CLI_HOME",
      "",
      {
        [`.gemini/tmp/repo/chats/session-1-${ID.slice(0, 8)}.jsonl`]: RECORDS.gemini(own),
        [`.gemini/tmp/repo/chats/${ID}/helper.jsonl`]: RECORDS.gemini(helping),
        [`.gemini/tmp/repo/chats/session-2-${ID.slice(0, 8)}.jsonl`]: [{ sessionId: idEnding(0) }],
        ".gemini/tmp/repo/.project_root": "/repo",
      },
    ],
  };

  test.each(Object.keys(LAYOUTS))("%s: by id, with its subagents and without the agent's chores", (name) => {
    const [variable, inHome, files] = LAYOUTS[name];
    const format = FORMATS[name];
    const env = { HOME: join(root, name) };
    const paths = Object.entries(files).map(([path, records]) =>
      write(join(name, inHome, path), typeof records === "string" ? records : asLines(records)),
    );
    const found = format.find(ID, env);
    expect(found).toMatchObject({ id: ID, folder: "/repo", files: [{ path: paths[0] }, { path: paths[1] }] });
    expect(read(format, found).map(({ text, bySubagent }) => [text, bySubagent])).toEqual([
      ["One", undefined],
      ["Two", true],
      ["Three", undefined],
    ]);
    expect(
      format
        .list(env)
        .map(({ id }) => id)
        .sort(),
    ).toEqual([idEnding(0), ID]);
    expect(format.list(env).find(({ id }) => id === ID)).toEqual(found);
    expect(format.find(ID, { HOME: root, [variable]: join(env.HOME, inHome) })).toEqual(found);
    expect(format.find(ID, { ...env, [variable]: "relative" })).toEqual(found);
    for (const id of ["", idEnding(2), ID.slice(0, 8), `../-repo/${ID}`, `${ID}\0`, "f".repeat(5000)])
      expect(format.find(id, env)).toBeUndefined();
    expect(format.list({ HOME: paths[0] })).toEqual([]);

    const openFiles = () => readdirSync("/dev/fd").length;
    const before = openFiles();
    const [newest] = eventsNewestFirst(format, found);
    expect([newest.text, openFiles()]).toEqual(["Three", before]);

    for (const path of paths.slice(0, 2)) utimesSync(path, 1, 1);
    expect(format.list(env, { since: 5000 }).map(({ id }) => id)).toEqual([idEnding(0)]);
  });

  test("codex: a subagent's id gives its parent, whose copied history is not read twice", () => {
    write(`fork/${rollout(ID)}`, asLines(thread({ id: ID }, [reply("One")])));
    const facts = { id: idEnding(8), ...spawned, subagent_history_start_ordinal: 3 };
    const lines = thread(facts, [reply("One"), reply("Two")]).map((line, ordinal) => ({ ordinal, ...line }));
    write(`fork/${rollout(idEnding(8))}`, asLines(lines));
    const found = codexTranscripts.find(idEnding(8), { CODEX_HOME: join(root, "fork") });
    expect([found.id, texts(read(codexTranscripts, found))]).toEqual([ID, ["One", "Two"]]);
  });

  test("codex: a rewind goes on in another file, and takes back the words but not the edits", () => {
    const kept = asLines(thread({ id: ID }, [reply("Kept")]));
    const takenBack = RECORDS.codex([reply("Taken back"), { is: "edit", ok: true, secret: "" }]).slice(1);
    write(`rewind/${rollout(ID)}`, kept + asLines(takenBack));
    const history_base = { thread_id: ID, end_byte_offset: kept.length };
    write(
      `rewind/${rollout(`${ID}_${ID.replace("89ac", "99ac")}`)}`,
      asLines(thread({ id: ID, history_base }, [])),
    );
    const found = codexTranscripts.find(ID, { CODEX_HOME: join(root, "rewind") });
    expect(gist(read(codexTranscripts, found))).toEqual([{ kind: "said", text: "Kept" }, EVENTS.edit]);
  });
});

test.each([
  ["Yes, go ahead!", ["Use rows"]],
  ["好的，开始吧", ["Use rows"]],
  ["ok but use streams", []],
  ["do it?", []],
  ["", []],
])("Codex: after the reply %j, the plans are %j", (secret, plans) => {
  const path = write("assent.jsonl", asLines(RECORDS.codex([{ is: "plan", ok: false, secret }])));
  expect(texts(read(codexTranscripts, { files: [fileAt(path)] }))).toEqual(plans);
});
