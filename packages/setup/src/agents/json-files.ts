import { isOurServer, type JsonHook, type JsonServer, SERVER_NAME } from "@whytrail/coding-agents";
import { BOM, BrokenConfig, type ConfigFile, lineEnd } from "./config-file.ts";
import { append, detach, getNodeValue, holdsOnly, member, type Node, parseJson } from "./json-text.ts";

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

/** One setting, which `find` locates and which goes at `keys`. A file that is left with `blank` alone is no file. */
function jsonSetting(
  { file, blank }: JsonServer | JsonHook,
  keys: readonly string[],
  value: object,
  find: (text: string) => Node | undefined,
): Omit<ConfigFile, "state"> {
  return {
    path: file,
    add(text, indent = "  ") {
      const start = blank && /^[\s{}]*$/.test(text) ? `${JSON.stringify(blank, null, indent)}\n` : text;
      return insertValue(start, keys, value, indent);
    },
    remove(text) {
      const found = find(text);
      const rest = found ? removeValue(text, found) : text;
      return rest.replace(/\s/g, "") === JSON.stringify(blank) ? "" : rest;
    },
  };
}

export function jsonServer(setting: JsonServer): ConfigFile {
  const find = (text: string): Node | undefined => member(member(parseJson(text), setting.list), SERVER_NAME);
  return {
    ...jsonSetting(setting, [setting.list, SERVER_NAME], setting.server, find),
    state(text) {
      const server = find(text);
      if (!server) return "absent";
      return isOurServer(getNodeValue(server)) ? "ours" : "theirs";
    },
  };
}

export function jsonHook(setting: JsonHook): ConfigFile {
  const runsOurs = (hook: Node): boolean =>
    hook.type === "object" && Object.values(getNodeValue(hook)).includes(setting.command);
  /** Our whole entry, or our hook alone once the user has put others in its group. */
  function find(text: string): Node | undefined {
    for (const entry of member(member(parseJson(text), "hooks"), setting.event)?.children ?? []) {
      const hooks = member(entry, "hooks")?.children ?? [entry];
      const ours = hooks.find(runsOurs);
      if (ours) return hooks.length === 1 ? entry : ours;
    }
    return undefined;
  }
  return {
    ...jsonSetting(setting, ["hooks", setting.event], [setting.entry], find),
    state: (text) => (find(text) ? "ours" : "absent"),
  };
}
