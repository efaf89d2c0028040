import { isDeepStrictEqual } from "node:util";
import { isOurServer, SERVER, SERVER_NAME } from "@whytrail/coding-agents";
import { parse, TomlError } from "smol-toml";
import { textToParse } from "../changes.ts";
import { BrokenConfig, type ConfigFile, lineEnd } from "./config-file.ts";

const START = "# whytrail:start";
const END = "# whytrail:end";

const BLOCK = [
  START,
  `[mcp_servers.${SERVER_NAME}]`,
  `command = ${JSON.stringify(SERVER.command)}`,
  `args = [${SERVER.args.map((arg) => JSON.stringify(arg)).join(", ")}]`,
  // `codex exec` can ask nobody, and refuses any call that needs approval.
  'default_tools_approval_mode = "approve"',
  END,
];

/** Our server, and all the other settings. */
function read(text: string): { server: unknown; others: unknown } {
  try {
    const { mcp_servers, ...settings } = parse(textToParse(text), { integersAsBigInt: "asNeeded" });
    const { [SERVER_NAME]: server, ...servers } = Object(mcp_servers) as Record<string, unknown>;
    return { server, others: [settings, servers] };
  } catch (error) {
    if (error instanceof TomlError) throw new BrokenConfig(`is not valid TOML at line ${error.line}`);
    throw error;
  }
}

/** Text is edited by line, so the parser has the last word on whether only our server changed. */
function changesOnlyOurs(before: string, after: string, isThere: boolean): boolean {
  try {
    const { server, others } = read(after);
    return (server !== undefined) === isThere && isDeepStrictEqual(others, read(before).others);
  } catch (error) {
    if (error instanceof BrokenConfig) return false;
    throw error;
  }
}

function withoutBlock(text: string): string {
  const [start, end] = [text.indexOf(START), text.indexOf(END)];
  if (start < 0 || end < start) return text;
  // A program that adds a table puts it above a comment that ends the file, and so inside the block.
  const tables = text.slice(start, end).split(/^(?=\[)/m);
  const foreign = tables.slice(1).filter((table) => !/^\[mcp_servers\.whytrail[\].]/.test(table));
  const before = text.slice(0, start).replace(/\r?\n$/, "");
  const after = foreign.join("") + text.slice(end + END.length).replace(/^\r?\n/, "");
  return before && after && !before.endsWith("\n") ? before + lineEnd(text) + after : before + after;
}

export const codexConfig = (path: string): ConfigFile => ({
  path,
  state(text) {
    const { server } = read(text);
    if (server === undefined) return "absent";
    return isOurServer(server) ? "ours" : "theirs";
  },
  add(text) {
    const end = lineEnd(text);
    const after = `${text}${text && end}${BLOCK.join(end)}${end}`;
    if (changesOnlyOurs(text, after, true)) return after;
    throw new BrokenConfig("sets mcp_servers as one value, where [mcp_servers.<name>] tables are needed");
  },
  remove(text) {
    const after = withoutBlock(text);
    if (changesOnlyOurs(text, after, false)) return after;
    throw new BrokenConfig(`has settings for whytrail outside "${START}" and "${END}"`);
  },
});
