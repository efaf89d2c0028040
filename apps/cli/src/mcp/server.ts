// The entry of a bundle of its own, so that no other command pays for parsing the SDK.

import { dirname } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { allowReaderThread } from "@whytrail/search/thread";
import manifest from "../../../../package.json" with { type: "json" };
import { briefTool } from "./tools/brief.ts";
import { checkTool } from "./tools/check.ts";
import { getEntryTool } from "./tools/get-entry.ts";
import { logDecisionTool } from "./tools/log-decision.ts";
import { searchTool } from "./tools/search.ts";
import { whyTool } from "./tools/why.ts";
import { workflowStatusTool } from "./tools/workflow-status.ts";

const TOOLS = [whyTool, searchTool, briefTool, getEntryTool, checkTool, logDecisionTool, workflowStatusTool];

const INSTRUCTIONS =
  "whytrail holds why this repository's code is as it is: decisions, rejected options and past bugs. " +
  "Call `why` on a file before you edit it, and ask `search` a whole question before you choose a design or a dependency. " +
  "If your plan goes against an active decision, tell the user. Before you commit, call `check`, and `log_decision` for each choice.";

/** How long a call that is under way may take to answer once the client has closed stdin. */
const GRACE_MS = 5000;

/** Serves until stdin closes. */
export async function serve(cwd: string): Promise<void> {
  allowReaderThread(dirname(import.meta.dirname));
  const server = new McpServer(
    { name: "whytrail", version: manifest.version },
    { instructions: INSTRUCTIONS },
  );
  const tools = TOOLS.map((register) => register(server, cwd));
  server.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools }));
  // The parser's own message would quote the line, which may hold a secret.
  server.server.onerror = () =>
    process.stderr.write("whytrail: skipped a message that is not valid MCP, or is too large.\n");
  process.stdin.once("end", () => setTimeout(() => process.exit(), GRACE_MS).unref());
  await server.connect(new StdioServerTransport());
}
