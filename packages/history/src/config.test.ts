import { findRepo } from "@whytrail/git";
import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { projectRedactor, readConfig, salvagedDenyList } from "./config.ts";

async function read(content) {
  const repo = tempRepo();
  repo.write({ ".context/config.json": content });
  return readConfig(await findRepo(repo.dir));
}

const CLEAN = '{\n  "redact": {"deny": ["a//b", "/* c */", "d,]"]}\n}\n';

test.each([
  ["a BOM and CRLF", `\uFEFF${CLEAN.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["comments and trailing commas", `// ours\n${CLEAN.replace("]}", ", /* more */ ],},")}`],
])("a config with %s reads as a clean one", async (_, content) => {
  expect(await read(content)).toEqual({ redact: { deny: ["a//b", "/* c */", "d,]"] } });
});

test.each([
  ["latin1", ["bluebird", "Caf*"]],
  ["utf16le", ["bluebird", "Caf*"]],
])(
  "a config in %s with no BOM is refused, and what can be read of its deny list holds",
  async (encoding, deny) => {
    const made = tempRepo();
    made.write({
      ".context/config.json": Buffer.from('{"redact": {"deny": ["bluebird", "Café"]}}', encoding),
    });
    const repo = await findRepo(made.dir);
    expect(() => projectRedactor(repo)).toThrow(".context/config.json is not UTF-8 text. Save it as UTF-8.");
    expect(salvagedDenyList(repo)).toEqual(deny);
  },
);

test("an empty config means the defaults, and a later release's section is accepted", async () => {
  expect(await read(" \n")).toEqual({});
  expect(await read('{"version": 2, "future": {}}')).toEqual({ version: 2, future: {} });
});

test.each([
  ['{"redact": {"deny": "hunter2"}}', "redact.deny must be a list"],
  ['{"redact": {"deny": ["Caf\ufffd"]}}', "redact.deny.0 is not saved as UTF-8"],
  ['{"redcat": {"deny": ["hunter2"]}}', "redcat.deny is not a setting; the list belongs under redact.deny"],
  ['{"deny": ["hunter2"]}', "deny is not a setting; the list belongs under redact.deny"],
  ['{"redact": {"deny": [""]}}', "redact.deny.0 must not be empty"],
  ['{"history": {"producer": "no"}}', "history.producer must be true or false"],
  ["[]", "the whole file must be an object"],
  ['{"redact": {"deny": [hunter2]}}', "line 1 is not valid JSON"],
])("%s is refused without being quoted", async (content, problem) => {
  await expect(read(content)).rejects.toThrow(
    new RegExp(`^\\.context/config\\.json: ${problem}\\. Correct the file\\.$`),
  );
});
