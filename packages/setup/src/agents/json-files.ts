import { BOM, BrokenConfig, type ConfigFile, lineEnd } from "./config-file.ts";
import { append, detach, getNodeValue, holdsOnly, member, type Node, parseJson } from "./json-text.ts";
import { isOurServer, PRE_EDIT_COMMAND, SERVER, SERVER_NAME } from "./launch.ts";

/** Puts `value` at `keys`, making the objects on the way. If it is an array and one is there, its element joins that. */
function insertValue(text: string, keys: readonly string[], value: object, indent?: string): string {
  let parent = parseJson(text);
  if (!parent) {
    const gap = text && text !== BOM && !text.endsWith("\n") ? lineEnd(text) : "";
    return insertValue(`${text}${gap}{}${lineEnd(text)}`, keys, value, indent);
  }
  for (const [at, key] of keys.entries()) {
    const child = member(parent, key);
    const rest = keys.slice(at + 1);
    const nested = rest.reduceRight((inner, name) => ({ [name]: inner }), value);
    if (!child) return append(text, parent, key, nested, indent);
    const type = Array.isArray(nested) ? "array" : "object";
    if (child.type !== type) throw new BrokenConfig(`has a "${key}" that is not an ${type}`);
    parent = child;
  }
  return append(text, parent, undefined, Object.values(value)[0], indent);
}

/** Takes a value away, with the objects and arrays that held nothing else. */
function removeValue(text: string, value: Node): string {
  const parent = value.parent?.type === "property" ? value.parent.parent : value.parent;
  if (parent) return holdsOnly(text, parent, value) ? removeValue(text, parent) : detach(text, value);
  const [before, after] = [text.slice(0, value.offset), text.slice(value.offset + value.length)];
  return (before + after).replace(BOM, "").trim() ? `${before}{}${after}` : "";
}

/** `.mcp.json` and Gemini CLI's settings list their servers alike. */
export function serverList(path: string): ConfigFile {
  const find = (text: string): Node | undefined => member(member(parseJson(text), "mcpServers"), SERVER_NAME);
  return {
    path,
    state(text) {
      const server = find(text);
      if (!server) return "absent";
      return isOurServer(getNodeValue(server)) ? "ours" : "theirs";
    },
    add: (text, indent) => insertValue(text, ["mcpServers", SERVER_NAME], SERVER, indent),
    remove(text) {
      const server = find(text);
      return server ? removeValue(text, server) : text;
    },
  };
}

const PRE_EDIT = {
  matcher: "Edit|MultiEdit|Write|NotebookEdit",
  hooks: [{ type: "command", command: PRE_EDIT_COMMAND, timeout: 10 }],
};

/** Our whole group, or our hook alone once the user has put others beside it. */
function findHook(text: string): Node | undefined {
  for (const group of member(member(parseJson(text), "hooks"), "PreToolUse")?.children ?? []) {
    const hooks = member(group, "hooks")?.children ?? [];
    const ours = hooks.find((hook) => member(hook, "command")?.value === PRE_EDIT_COMMAND);
    if (ours) return hooks.length === 1 ? group : ours;
  }
  return undefined;
}

export const claudeSettings: ConfigFile = {
  path: ".claude/settings.json",
  state: (text) => (findHook(text) ? "ours" : "absent"),
  add: (text, indent) => insertValue(text, ["hooks", "PreToolUse"], [PRE_EDIT], indent),
  remove(text) {
    const hook = findHook(text);
    return hook ? removeValue(text, hook) : text;
  },
};
