// The readers, against what the real CLIs write.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { CODING_AGENTS, eventsNewestFirst } from "@whytrail/coding-agents";
import { expect, test } from "vitest";
import { createStage } from "./stage.ts";
import { TOOLS } from "./tools.ts";

const MODEL = {
  claude: ["-p", "--model", "claude-sonnet-4-5"],
  codex: ["-c", "model=mock-model", "-c", "sandbox_mode=danger-full-access"],
  gemini: ["-m", "gemini-2.5-pro", "--skip-trust"],
};
const OPTIONS = [
  { label: "Rows", description: "One table" },
  { label: "Streams", description: "A new server" },
];
const QUESTION = { question: "Which queue?", header: "Queue", options: OPTIONS };

const call = (tool, input, text?) => ({ text, calls: [{ tool, input }] });

async function stageFor(kind) {
  const stage = await createStage();
  const { dir, sandbox } = stage.repo;
  stage.repo.commit("Start", { "a.txt": "one\ntwo\n" });
  const format = CODING_AGENTS[kind].transcripts;
  const conversation = () => format.find(format.list(sandbox.env)[0].id, sandbox.env);
  return {
    ...stage,
    conversation,
    shell: (command) => ({ calls: [TOOLS[kind].shell(command)] }),
    /** With `onMessage`, the CLI is talked to in lines of JSON. */
    async run(args, input, onMessage?) {
      const program = join(process.env.WHYTRAIL_TEST_AGENT_CLIS, kind);
      const child = spawn(program, [...MODEL[kind], ...args], {
        cwd: dir,
        env: sandbox.env,
        stdio: ["pipe", "pipe", "ignore"],
        timeout: 60_000,
      });
      const send = (message) =>
        message ? child.stdin.write(`${JSON.stringify(message)}\n`) : child.stdin.end();
      if (onMessage) send(input);
      else child.stdin.end(input);
      createInterface({ input: child.stdout }).on("line", (line) => onMessage?.(JSON.parse(line), send));
      await once(child, "close");
    },
    events(bySubagent?) {
      expect(conversation().folder).toBe(dir);
      return [...eventsNewestFirst(format, conversation())]
        .reverse()
        .filter((event) => event.bySubagent === bySubagent)
        .flatMap((event) => {
          if (event.kind === "edit")
            return event.path.startsWith(dir)
              ? `${event.path.slice(dir.length)} +${event.added} -${event.removed}`
              : [];
          if (event.kind === "choice") return `${event.picked[0].label} over ${event.passedOver[0].label}`;
          return "text" in event ? `${event.kind}: ${event.text}` : event.kind;
        });
    },
  };
}

const patch = (from) =>
  `apply_patch <<'P'\n*** Begin Patch\n*** Update File: a.txt\n@@\n-${from}\n+2\n*** End Patch\nP`;
const WORK = {
  claude: ({ repo }) => ({
    args: ["--permission-mode", "acceptEdits", "--allowedTools", "Bash,Agent"],
    edits: [
      call("Read", { file_path: `${repo.dir}/a.txt` }),
      ...["two", "absent"].map((old_string) =>
        call("Edit", { file_path: `${repo.dir}/a.txt`, old_string, new_string: "2" }),
      ),
    ],
    delegate: [call("Agent", { description: "Help", prompt: "THE TASK", subagent_type: "general-purpose" })],
  }),
  codex: ({ shell }) => ({
    args: ["exec", "-"],
    edits: [shell(patch("two")), shell(patch("absent"))],
    delegate: [
      { calls: [{ tool: "spawn_agent", namespace: "multi_agent_v1", input: { message: "THE TASK" } }] },
    ],
  }),
  gemini: () => ({
    args: ["--approval-mode", "yolo"],
    edits: ["a.txt", "absent.txt"].map((file_path) =>
      call("replace", { file_path, old_string: "two", new_string: "2", instruction: "Use a digit" }),
    ),
    delegate: [call("invoke_agent", { agent_name: "generalist", prompt: "THE TASK" })],
    end: call("complete_task", { result: { response: "Helped." } }),
  }),
};

test.each(["claude", "codex", "gemini"])(
  "%s: edits, commits and a subagent, but no failure",
  async (kind) => {
    const stage = await stageFor(kind);
    const { args, edits, delegate, end } = WORK[kind](stage);
    const main = [
      { ...stage.shell("git commit -m nothing"), text: "Starting." },
      ...edits,
      stage.shell("cat > h.txt <<'EOF'\nhere\nEOF"),
      stage.shell("git add -A && git commit -qm Work"),
      ...delegate,
      stage.shell("until ls s.txt; do sleep 0.1; done; sleep 0.3"),
    ];
    const subagent = [{ calls: [TOOLS[kind].write(`${stage.repo.dir}/s.txt`, "sub\n")] }, end || "Helped."];
    stage.model.answerWith(({ text }) => (text.includes("THE PROMPT") ? main : subagent).shift() ?? "Done.");
    await stage.run(args, "THE PROMPT");

    expect([...new Set(stage.events())]).toEqual([
      "prompted",
      "said: Starting.",
      "/a.txt +2 -two",
      "/h.txt +here -",
      "committed",
      "said: Done.",
    ]);
    expect(stage.events().filter((event) => /^(prompted|committed|\/a)/.test(event))).toHaveLength(3);
    expect(stage.events(true).filter((event) => event !== "said: Helped.")).toEqual(["/s.txt +sub -"]);
  },
);

test("claude: questions, plans, a rewind and compaction", async () => {
  const stage = await stageFor("claude");
  const ask = () => call("AskUserQuestion", { questions: [{ ...QUESTION, multiSelect: false }] });
  const plan = (content) => [
    ({ text }) => call("Write", { file_path: /\/\S+\/plans\/\S+\.md/.exec(text)[0], content }),
    () => call("ExitPlanMode", {}),
  ];
  const steps = [ask, ask, ...plan("Use streams"), ...plan("Use rows")];
  stage.model.answerWith((request) => steps.shift()?.(request) ?? "Planned.");
  const answers = ["Rows", "TYPED"];
  const inJson =
    "--input-format stream-json --output-format stream-json --verbose --permission-prompt-tool stdio";
  await stage.run(
    ["--permission-mode", "plan", ...inJson.split(" ")],
    { type: "user", message: { role: "user", content: "Plan it" } },
    ({ type, request, request_id }, send) => {
      if (type === "result") send();
      if (type !== "control_request") return;
      const { input } = request;
      const updatedInput = input.questions
        ? { ...input, answers: { [QUESTION.question]: answers.shift() } }
        : {};
      const response =
        input.plan === "Use streams"
          ? { behavior: "deny", message: "No" }
          : { behavior: "allow", updatedInput };
      send({ type: "control_response", response: { subtype: "success", request_id, response } });
    },
  );
  const { id, files } = stage.conversation();
  const lines = readFileSync(files[0].path, "utf8").trim().split("\n");
  const { uuid } = lines.map((line) => JSON.parse(line)).findLast(({ type }) => type === "assistant");
  for (const [reply, prompt, ...more] of [
    ["Taken back.", "Try"],
    ["Kept.", "Try again", "--resume-session-at", uuid],
    ["SUMMARY", "/compact"],
    ["Resumed.", "Go on"],
  ]) {
    stage.model.script(reply);
    await stage.run(["--resume", id, ...more], prompt);
  }

  expect(readFileSync(files[0].path, "utf8")).toMatch(/Taken back[\s\S]*SUMMARY/);
  expect(stage.events().filter((event) => event !== "prompted")).toEqual([
    "Rows over Streams",
    "plan: Use rows",
    "said: Planned.",
    "said: Kept.",
    "said: Resumed.",
  ]);
});

test("codex: questions, plans, a rewind and compaction", async () => {
  const stage = await stageFor("codex");
  const input = { questions: [{ id: "queue", ...QUESTION }] };
  const ask = { calls: [{ tool: "request_user_input", namespace: "message_user", input }] };
  const plan = (text) => `<proposed_plan>\n${text}\n</proposed_plan>`;
  stage.model.script(ask, ask, plan("Use streams"), plan("Use rows"), "Built.", "Taken back.", "Kept.");
  const answers = [
    ["Rows", "user_note: TYPED"],
    ["None of the above", "user_note: TYPED"],
  ];
  let threadId: string;
  let turnId: string;
  const turn = (text, mode) => () => ({
    method: "turn/start",
    params: {
      threadId,
      input: [{ type: "text", text }],
      collaborationMode: { mode, settings: { model: "mock-model" } },
    },
  });
  const steps = [
    () => ({ method: "thread/start", params: {} }),
    turn("Plan it", "plan"),
    turn("No", "plan"),
    turn("Implement the plan.", "default"),
    turn("Try", "default"),
    () => ({ method: "thread/revert", params: { threadId, beforeTurnId: turnId } }),
    turn("Try again", "default"),
  ];
  const params = { clientInfo: { name: "test", version: "1" }, capabilities: { experimentalApi: true } };
  const errors = [];
  await stage.run(
    ["app-server"],
    { id: 0, method: "initialize", params },
    ({ id, method, result, error }, send) => {
      if (error) errors.push(error);
      threadId ??= result?.thread?.id;
      turnId = result?.turn?.id ?? turnId;
      if (method === "item/tool/requestUserInput")
        send({ id, result: { answers: { queue: { answers: answers.shift() } } } });
      else if (method === "turn/completed" || (!method && !result?.turn))
        send(steps.length > 0 ? { id: steps.length, ...steps.shift()() } : undefined);
    },
  );
  stage.model.script("SUMMARY", "Resumed.");
  await stage.run(["exec", "-c", "model_auto_compact_token_limit=50", "resume", threadId, "-"], "Go on");

  expect(errors).toEqual([]);
  expect(stage.events().filter((event) => event !== "prompted")).toEqual([
    "Rows over Streams",
    "plan: Use rows",
    "said: Built.",
    "said: Kept.",
    "said: Resumed.",
  ]);
});

test("gemini: a plan, and resuming", async () => {
  const stage = await stageFor("gemini");
  stage.model.script(
    call("write_file", { file_path: "plan.md", content: "Use rows" }),
    call("exit_plan_mode", { plan_filename: "plan.md" }),
    "Planned.",
  );
  await stage.run(["--approval-mode", "plan"], "Plan it");
  stage.model.script("Resumed.");
  await stage.run(["--resume", "latest"], "Go on");

  expect(stage.events()).toEqual([
    "prompted",
    "plan: Use rows",
    "said: Planned.",
    "prompted",
    "said: Resumed.",
  ]);
});
