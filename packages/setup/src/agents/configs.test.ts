import { CODING_AGENTS, SERVER } from "@whytrail/coding-agents";
import fc from "fast-check";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { BOM } from "./config-file.ts";
import { editorOf } from "./settings.ts";

const [servers, claudeSettings] = CODING_AGENTS.claude.settings.map(editorOf);
const [codexConfig] = CODING_AGENTS.codex.settings.map(editorOf);
const withoutComments = (text) =>
  JSON.parse(text.replace(BOM, "").replace(/\/\/ note.*|\/\* note, } \*\//g, ""));

test("in JSON of any layout, adding keeps every setting and comment, and removing gives the bytes back", () => {
  const gap = fc.constantFrom("", " ", "\n", "\n\t", "\r\n    ", " // note\n", "/* note, } */", "\n\n  ");
  const tokens = fc.constantFrom(
    '{ "a" : 1 }',
    '{ "mcpServers" : { "db" : { "url" : "http://x" } } , "z" : [ 1 ] }',
    '{ "mcpServers" : 1 , "mcpServers" : { "db" : null } }',
    '{ "hooks" : { "Stop" : [ ] } }',
    '{ "hooks" : { "PreToolUse" : [ { "matcher" : "Bash" } , 7 ] } }',
  );
  const gaps = fc.array(gap, { minLength: 25, maxLength: 25 });
  const property = fc.property(fc.constantFrom("", BOM), tokens, gaps, (start, json, between) => {
    const text = start + json.split(" ").reduce((all, token, at) => all + token + between[at], between[24]);
    const settings = withoutComments(text);
    expect(withoutComments(servers.add(text))).toEqual({
      ...settings,
      mcpServers: { ...settings.mcpServers, whytrail: SERVER },
    });
    const { PreToolUse } = withoutComments(claudeSettings.add(text)).hooks;
    expect(PreToolUse.slice(0, -1)).toEqual(settings.hooks?.PreToolUse ?? []);
    for (const file of [servers, claudeSettings]) {
      expect([file.state(text), file.state(file.add(text))]).toEqual(["absent", "ours"]);
      expect(file.remove(file.add(text))).toBe(text);
    }
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test("what the user put beside ours afterwards stays", () => {
  const ours = `"whytrail": ${JSON.stringify(SERVER)}`;
  expect(servers.remove(`{"mcpServers": {\n  ${ours},\n  "db": {}\n}}`)).toBe(
    '{"mcpServers": {\n  "db": {}\n}}',
  );
  expect(servers.remove(`{"mcpServers": { // mine\n${ours}}}`)).toBe('{"mcpServers": { // mine\n}}');
  const settings = JSON.parse(claudeSettings.add(""));
  settings.hooks.PreToolUse[0].hooks.push({ command: "mine" });
  expect(JSON.parse(claudeSettings.remove(JSON.stringify(settings))).hooks.PreToolUse[0].hooks).toEqual([
    { command: "mine" },
  ]);
  const inBlock = codexConfig.add("a = 1\n").replace("# whytrail:end", "[mine]\nb = 2\n$&");
  expect(codexConfig.remove(inBlock)).toBe("a = 1\n[mine]\nb = 2\n");
});

test.each([
  "",
  "\n",
  "a = 1",
  `${BOM}a = 9007199254740993\r\n`,
  '# \xe9\n[mcp_servers.db]\ncommand = "db" # mine\n\n',
])("the TOML block is added to %j and taken away exactly", (text) => {
  const added = codexConfig.add(text);
  expect(added.startsWith(text)).toBe(true);
  expect(parse(added.slice(text.length)).mcp_servers.whytrail).toMatchObject(SERVER);
  expect(codexConfig.remove(added)).toBe(text);
});

test("TOML that the block would break, or that leaving it would change, is refused", () => {
  expect(() => codexConfig.add("mcp_servers = { db = {} }\n")).toThrow("as one value");
  expect(() => codexConfig.remove(`${codexConfig.add("[other]\n")}enabled = false\n`)).toThrow("outside");
});
