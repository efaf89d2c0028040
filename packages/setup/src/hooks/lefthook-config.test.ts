import fc from "fast-check";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { RC_FILE, withOurSettings, withoutOurSettings } from "./lefthook-config.ts";

const hook = fc.record(
  {
    parallel: fc.boolean(),
    commands: fc.constant({ lint: { run: "lint é" } }),
    jobs: fc.constant([{ run: "a" }]),
  },
  { requiredKeys: ["parallel"], noNullPrototype: true },
);
const config = fc.record(
  { "pre-commit": hook, rc: fc.constant("~/.rc"), "pre-push": hook },
  { requiredKeys: ["pre-push"], noNullPrototype: true },
);

test("our settings join a YAML or JSON config of any layout, and leave it as it was", () => {
  fc.assert(
    fc.property(
      config,
      fc.constantFrom("l.yml", "l.json"),
      fc.constantFrom(2, 4),
      fc.constantFrom("\n", "\r\n"),
      fc.constantFrom("", "\uFEFF"),
      (settings, path, indent, end, bom) => {
        const text =
          path === "l.yml"
            ? stringify(settings, { indent, aliasDuplicateObjects: false })
            : JSON.stringify(settings, null, indent);
        const before = Buffer.from(bom + text.replaceAll("\n", end)).toString("latin1");
        const after = withOurSettings(path, before, true);
        expect(parse(Buffer.from(after, "latin1").toString())).toMatchObject({
          rc: RC_FILE,
          ...settings,
          "pre-commit": { ...settings["pre-commit"], commands: { whytrail: { run: expect.any(String) } } },
        });
        expect(withOurSettings(path, after, true)).toBe(after);
        expect(withoutOurSettings(path, after)).toBe(before);
      },
    ),
    { seed: 1 },
  );
});

test("commands that come from an anchor are not hidden by ours", () => {
  const text = "base: &base\n  commands:\n    a:\n      run: a\npre-commit:\n  <<: *base\n";
  expect(parse(withOurSettings("l.yml", text, true), { merge: true })["pre-commit"].commands.a).toEqual({
    run: "a",
  });
});

test("a command that someone put under our key outlasts ours", () => {
  const text = withOurSettings("l.yml", "", true).replace("rc:", "    mine:\n      run: a\nrc:");
  expect(parse(withoutOurSettings("l.yml", text))).toEqual({
    "pre-commit": { commands: { mine: { run: "a" } } },
  });
});
