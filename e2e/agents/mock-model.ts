import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { text as readText } from "node:stream/consumers";
import { CLI_KINDS, type CliKind } from "../../packages/agents/src/cli/definition.ts";
import { PROTOCOLS, type Turn } from "./protocols.ts";

export interface ModelRequest {
  cli: CliKind;
  url: string;
  body: Record<string, unknown>;
  /** Every string in the body: instructions, prompts, earlier turns and the results of tools. */
  text: string;
}

/** A string is a reply, and a number an HTTP error. Null never answers. */
export type Answer = string | number | Turn | null;

const ERRORS: Record<number, object> = {
  401: { type: "authentication_error", status: "UNAUTHENTICATED", message: "The mock says no." },
  429: { type: "rate_limit_error", status: "RESOURCE_EXHAUSTED", message: "The mock says wait." },
};

function strings(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value ? Object.values(value).flatMap(strings) : [];
}

function send(response: ServerResponse, cli: CliKind, answer: Answer): void {
  if (answer === null) return;
  if (typeof answer === "number") {
    response.writeHead(answer, { "content-type": "application/json" });
    response.end(
      JSON.stringify({
        error: { code: cli === "gemini" ? answer : null, message: "The mock broke.", ...ERRORS[answer] },
      }),
    );
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (const event of PROTOCOLS[cli].events(typeof answer === "string" ? { text: answer } : answer)) {
    response.write(`${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}

/** Stands in for the three providers, on loopback. */
export async function startMockModel() {
  const requests: ModelRequest[] = [];
  let decide: (request: ModelRequest) => Answer | Promise<Answer> = () => 400;
  const server = createServer(async (incoming, response) => {
    const raw = await readText(incoming).catch(() => "");
    const url = incoming.url ?? "";
    const cli = CLI_KINDS.find((kind) => PROTOCOLS[kind].path.test(url));
    if (!cli || !raw) return void response.writeHead(404).end();
    const body = JSON.parse(raw);
    const request = { cli, url, body, text: strings(body).join("\n") };
    requests.push(request);
    send(response, cli, await decide(request));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as { port: number }).port}`,
    requests,
    /** Answers each request by what it holds. */
    answerWith(answer: typeof decide) {
      decide = answer;
    },
    /** Gives these answers in turn, and the last one from then on. */
    script(...answers: Answer[]) {
      decide = () => (answers.length > 1 ? answers.shift() : answers[0]) ?? null;
    },
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
