import type { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult, Tool as Listing } from "@modelcontextprotocol/sdk/types.js";
import { createRedactor } from "@whytrail/redact";
import { clipToTokens } from "@whytrail/search/answer";
import { errorMessage } from "@whytrail/system";
import * as z from "zod";
import { count } from "../output.ts";
import { plainSchema } from "./plain-schema.ts";

const ERROR_TOKENS = 300;

export interface Tool<Shape extends z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  input: Shape;
  /** Whether it adds something to the repository. No tool changes or removes anything. */
  writes?: boolean;
  /**
   * Has Claude Code show the model this tool's description from the start. Of other tools it shows only the names,
   * until asked.
   */
  alwaysLoad?: boolean;
  /** `meta` is what the client says about the call. */
  run(
    cwd: string,
    input: z.output<z.ZodObject<Shape>>,
    meta: Readonly<Record<string, unknown>>,
  ): Promise<string>;
}

/** Registers a tool with the server, and returns what `tools/list` shows of it. */
export type Register = (server: McpServer, cwd: string) => Listing;

export function defineTool<Shape extends z.ZodRawShape>(tool: Tool<Shape>): Register {
  const { name, title, description, writes = false } = tool;
  // Strict, since a misspelt argument would otherwise be dropped in silence, and a reason with it.
  const inputSchema: z.ZodType = z.strictObject(tool.input);
  const annotations = { readOnlyHint: !writes, destructiveHint: false, openWorldHint: false };
  const _meta = tool.alwaysLoad ? { "anthropic/alwaysLoad": true } : {};
  return (server, cwd) => {
    server.registerTool(
      name,
      { title, description, inputSchema, annotations, _meta },
      async (input, call): Promise<CallToolResult> => {
        try {
          const text = await tool.run(cwd, input as z.output<z.ZodObject<Shape>>, call._meta ?? {});
          return { content: [{ type: "text", text }] };
        } catch (error) {
          const text = clipToTokens(createRedactor().text(errorMessage(error)), ERROR_TOKENS);
          return { content: [{ type: "text", text }], isError: true };
        }
      },
    );
    const shown = plainSchema(z.toJSONSchema(inputSchema, { io: "input" })) as Listing["inputSchema"];
    return { name, title, description, inputSchema: shown, annotations, _meta };
  };
}

/** The arguments of every tool whose answer can be long. */
export const PAGING = {
  max_tokens: z.int().min(500).max(10_000).default(2000).describe("The answer's budget"),
  offset: z.int().min(0).max(1e9).default(0).describe("Where to go on, as the last answer says"),
};

export function linesFooter(total: number, offset: number): (shown: number) => string {
  return (shown) =>
    offset + shown < total
      ? `Left out: ${count(total - offset - shown, "more line")}. Call again with offset=${offset + shown}.`
      : "";
}

export const pathInput = z
  .string()
  .min(1)
  .max(4096)
  .refine((path) => !path.includes("\0"), "A path cannot hold a NUL character");
