import fc from "fast-check";
import { parse, stringify } from "smol-toml";
import { expect, it } from "vitest";
import { parseToml } from "./toml.ts";

it("reads back what a full TOML library writes", () => {
  const text = fc.string();
  const table = (value) =>
    fc.dictionary(
      text.filter((key) => key !== "__proto__"),
      value,
      { maxKeys: 4 },
    );
  const leaf = fc.oneof(text, fc.array(text));
  fc.assert(
    fc.property(table(fc.oneof(leaf, table(fc.oneof(leaf, table(leaf))))), (value) => {
      expect(parseToml(stringify(value))).toEqual(value);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("agrees with that library on the ways that people write it", () => {
  const text = `# top\r\n[a . 'b c'] # here\r\nx.y = { v = "1", f = ["#", 'z',] }\nlong = """\n[no]\nk = "v"\n"""\nlist = [\n  "p", # why\n\n  "q"\n]\n`;
  expect(parseToml(text)).toEqual(parse(text));
});

it("passes over numbers, dates and arrays of tables", () => {
  expect(parseToml('a = 1.5\nb = 1979-05-27 07:32:00\n[[bin]]\nname = "x"\n[c]\nd = true')).toEqual({
    a: null,
    b: null,
    c: { d: null },
  });
});

it.each(['a = "open', "a = [1,", "<<<<<<< HEAD\na = 1", "[a", "a =\n", `a = ${"[".repeat(9999)}`])(
  "refuses %.20s",
  (text) => {
    expect(() => parseToml(text)).toThrow("TOML");
  },
);
