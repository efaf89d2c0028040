import { appendFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { TestRepo } from "./repo.ts";

/** Writes a conversation as Claude Code does, into a test repository's own HOME. */
export class ClaudeTranscript {
  readonly id: string;
  readonly path: string;
  /** What the agent's shell has in its environment. */
  readonly env: Record<string, string>;
  readonly #repo: TestRepo;
  readonly #agentId: string | undefined;
  #calls = 0;

  /** With `agentId`, the transcript of that conversation's subagent. */
  constructor(repo: TestRepo, id: string = crypto.randomUUID(), agentId?: string) {
    const project = join(
      repo.sandbox.env.HOME ?? "",
      ".claude",
      "projects",
      repo.dir.replace(/[^a-z0-9]/gi, "-"),
    );
    this.id = id;
    this.path = agentId
      ? join(project, id, "subagents", `agent-${agentId}.jsonl`)
      : join(project, `${id}.jsonl`);
    this.env = { CLAUDECODE: "1", CLAUDE_CODE_SESSION_ID: id };
    this.#repo = repo;
    this.#agentId = agentId;
    mkdirSync(dirname(this.path), { recursive: true });
  }

  #write(type: "user" | "assistant", content: unknown, more: object = {}): this {
    const line = {
      isSidechain: this.#agentId !== undefined,
      agentId: this.#agentId,
      type,
      message: { role: type, content },
      uuid: crypto.randomUUID(),
      timestamp: new Date().toISOString(),
      ...more,
      cwd: this.#repo.dir,
      sessionId: this.id,
    };
    appendFileSync(this.path, `${JSON.stringify(line)}\n`);
    return this;
  }

  prompt(text: string): this {
    return this.#write("user", text);
  }

  say(text: string): this {
    return this.#write("assistant", [{ type: "text", text }]);
  }

  tool(name: string, input: object, output = "done"): this {
    const id = `toolu_${this.#agentId ?? ""}${++this.#calls}`;
    this.#write("assistant", [{ type: "tool_use", id, name, input }]);
    return this.#write("user", [{ tool_use_id: id, type: "tool_result", content: output }]);
  }

  /** Adds text to a file of `repo`, and records the edit. */
  edit(path: string, text: string, repo: TestRepo = this.#repo): this {
    repo.write({ [path]: (repo.has(path) ? repo.read(path) : "") + text });
    return this.tool("Edit", { file_path: join(repo.dir, path), old_string: "", new_string: text });
  }
}
