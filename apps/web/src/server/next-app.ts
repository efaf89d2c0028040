import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { readIfPresent, UserError } from "@whytrail/system";
import { HOST } from "./listen.ts";

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Next's entry point for a custom server. */
type CreateApp = (options: object) => { prepare(): Promise<void>; getRequestHandler(): Handler };

/** Loads Next's standalone output into this process, as its own `server.js` does, but without listening. */
export async function loadNextApp(webDir: string, port: number): Promise<Handler> {
  const dir = join(webDir, "apps", "web");
  const manifest = readIfPresent(join(dir, ".next", "required-server-files.json"));
  if (!manifest) {
    throw new UserError(
      `The dashboard's files are not in ${webDir}. Install whytrail again, or run \`npm run build\` in a checkout.`,
    );
  }
  Object.assign(process.env, {
    NODE_ENV: "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // In a partial clone, git would ask the remote for a commit that an entry names.
    GIT_NO_LAZY_FETCH: "1",
    // Next has no public way to put a custom server, here the gate, in front of its standalone output. Its own
    // server.js sets this too, but opens an unguarded port. Without it Next needs webpack, which that output lacks.
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(JSON.parse(manifest.toString()).config),
  });
  process.chdir(dir);
  // Next reports its progress on stdout, which is for the link alone. Its warnings and errors go to stderr.
  console.log = () => {};

  const createApp: CreateApp = createRequire(join(dir, "package.json"))("next");
  // Next adds a WebSocket listener, which would go round the gate. It gets a server that never listens.
  const app = createApp({ dir, hostname: HOST, port, quiet: true, httpServer: createServer() });
  await app.prepare();
  return app.getRequestHandler();
}
