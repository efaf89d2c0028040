import { once } from "node:events";
import { createServer } from "node:http";
import { setFlagsFromString } from "node:v8";
import { admitRequest } from "./admit-request.ts";
import { type DashboardLaunch, setLaunch } from "./launch.ts";
import { HOST, listen } from "./listen.ts";
import { loadNextApp } from "./next-app.ts";
import { Tickets } from "./tickets.ts";
import { userToken } from "./token.ts";

export { DEFAULT_PORT } from "./listen.ts";

export interface DashboardOptions extends Omit<DashboardLaunch, "token"> {
  /** Next's standalone output. */
  webDir: string;
  port: number | undefined;
  onError: (error: unknown) => void;
}

export interface Dashboard {
  link: string;
  /** A link that works once, within two minutes. */
  oneTimeLink(): string;
}

/** Serves the dashboard from this process, so that it ends however the process does. */
export async function serveDashboard({
  webDir,
  port,
  onError,
  ...launch
}: DashboardOptions): Promise<Dashboard> {
  keepHeapSmall();
  const keys = { token: userToken(), tickets: new Tickets() };
  setLaunch({ ...launch, token: keys.token });

  // After a long read, Node's 5 s would close an idle connection on which the next request already waits.
  const server = createServer({ keepAliveTimeout: 10 * 60_000 });
  const boundPort = await listen(server, port);
  const app = loadNextApp(webDir, boundPort);
  server.on("request", async (request, response) => {
    try {
      if (admitRequest(request, response, keys)) await (await app)(request, response);
    } catch (error) {
      onError(error);
      if (!response.headersSent) response.writeHead(500);
      response.end();
    }
  });
  try {
    await app;
  } catch (error) {
    server.close().closeAllConnections();
    await once(server, "close");
    throw error;
  }

  const linkWith = (secret: string): string => `http://${HOST}:${boundPort}/?token=${secret}`;
  return { link: linkWith(keys.token), oneTimeLink: () => linkWith(keys.tickets.issue()) };
}

/**
 * V8 lets garbage grow to several times the live data on a machine with memory to spare. A dashboard stays open all
 * day beside an editor, so it collects sooner. Unlike the heap's sizes, these can be set in a running process.
 */
function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=20");
}
