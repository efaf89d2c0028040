import { causeOfText } from "../failure-cause.ts";
import type { AgentEvent, FailureCause, Usage } from "../types.ts";
import type { CliEvent, Dialect } from "./dialect.ts";

const STDERR_LINES = 20;

/** What a CLI has told so far, gathered from its lines. */
export class Transcript {
  id: string | undefined;
  usage: Usage = {};
  /** Set once the CLI has said that it finished. */
  reply: string | undefined;
  failure: { cause: FailureCause; message: string } | undefined;
  /** The call has failed, though the CLI would carry on. */
  hopeless = false;
  /** The last lines. */
  stderr: string[] = [];
  #message = "";
  #spoke = false;
  readonly #dialect: Dialect;
  readonly #resumed: string | undefined;
  readonly #onEvent: ((event: AgentEvent) => void) | undefined;

  constructor(dialect: Dialect, resumed?: string, onEvent?: (event: AgentEvent) => void) {
    this.#dialect = dialect;
    this.#resumed = resumed;
    this.#onEvent = onEvent;
  }

  /**
   * Undefined stands for a line too long to read. That may have been the reply, so the message before it is dropped.
   */
  readStdout(line: string | undefined): void {
    if (line === undefined) this.#message = "";
    if (!line?.startsWith("{")) return;
    let event: unknown;
    try {
      event = JSON.parse(line);
    } catch {
      return;
    }
    for (const fact of this.#dialect.readEvent(event)) this.#note(fact);
  }

  readStderr(line: string | undefined): void {
    if (!line?.trim() || /^\s+at /.test(line)) return;
    this.stderr = [...this.stderr, line].slice(-STDERR_LINES);
    for (const fact of this.#dialect.readStderr?.(line) ?? []) this.#note(fact);
  }

  #note(fact: CliEvent): void {
    if (this.hopeless) return;
    switch (fact.type) {
      case "conversation":
        this.id = fact.id;
        if (this.#resumed && fact.id !== this.#resumed) {
          const message = "It began a new conversation in its place.";
          this.#note({ type: "failed", message, cause: "lost-conversation", retrying: true });
        }
        break;
      case "message":
        this.#message = "";
        break;
      case "text":
        if (!fact.text) break;
        this.#onEvent?.({
          type: "text",
          text: this.#spoke && !this.#message ? `\n\n${fact.text}` : fact.text,
        });
        this.#message += fact.text;
        this.#spoke = true;
        break;
      case "tool":
        this.#onEvent?.(fact);
        break;
      case "usage":
        this.usage = fact.usage;
        break;
      case "finished":
        this.reply = fact.reply ?? this.#message;
        break;
      case "failed":
        if (fact.message || !this.failure) {
          this.failure = { cause: fact.cause ?? causeOfText(fact.message), message: fact.message };
        }
        this.hopeless = fact.retrying ?? false;
    }
  }
}
