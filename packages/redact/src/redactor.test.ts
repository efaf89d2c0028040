import { caseGenerator } from "@whytrail/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { matchesWhole } from "./glob.ts";
import { createRedactor } from "./redactor.ts";
import { keyFormats } from "./shapes/keys.ts";

const token = caseGenerator(1)("ghp_‹a36›").input;

describe("value", () => {
  test("returns a redacted copy, with keys and named strings", () => {
    const input = { notes: [`use ${token}`], db: { password: "swordfish", port: 5432 }, [token]: null };
    const before = structuredClone(input);
    expect(createRedactor().value(input)).toEqual({
      notes: ["use [REDACTED]"],
      db: { password: "[REDACTED]", port: 5432 },
      "[REDACTED]": null,
    });
    expect(input).toEqual(before);
  });

  test("keeps ids, but not the text in an object under an id's key", () => {
    const input = { id: "a-1", refs: ["a-2", { text: "a-3" }], text: "a-4" };
    expect(createRedactor({ deny: ["a-?"] }).value(input, new Set(["id", "refs"]))).toEqual({
      id: "a-1",
      refs: ["a-2", { text: "[REDACTED]" }],
      text: "[REDACTED]",
    });
  });

  test("a denied word does not rename a field", () => {
    expect(createRedactor({ deny: ["sum*"] }).value({ summary: "sums" })).toEqual({ summary: "[REDACTED]" });
  });
});

test.each([
  [["Project Falcon"], "Ship Project Falcon.", "Ship [REDACTED]."],
  [["Project Falcon"], "Ship Project\r\n  Falcon, Project\u00a0Falcon.", "Ship [REDACTED], [REDACTED]."],
  [["Caf\u00e9\u00a0(EU)"], "Cafe\u0301 (EU), Caf\u00e9 (EU), Cafe EU", "[REDACTED], [REDACTED], Cafe EU"],
  [["猎鹰"], "发布猎鹰项目", "发布[REDACTED]项目"],
  [["acme_*"], "use acme_k1, then acme_k2.", "use [REDACTED], then [REDACTED]."],
  [["*.corp.test"], "at https://db.corp.test/x", "at https://[REDACTED]/x"],
  [["ID-????"], "ID-1234 ID-12 x", "[REDACTED] ID-12 x"],
  [["a.b(c)+[d]"], "a.b(c)+[d] axb(c)+[d]", "[REDACTED] axb(c)+[d]"],
  [["RED", "*ACT*"], "[REDACTED] RED", "[REDACTED] [REDACTED]"],
  [["", " "], "a b", "a b"],
])("deny %j in %j", (deny, input, expected) => {
  expect(createRedactor({ deny }).text(input)).toBe(expected);
});

test.each([
  [{ allow: ["hunter2"] }, "password=hunter2 pwd=hunter22", "password=hunter2 pwd=[REDACTED]"],
  [
    { allow: ["demo*"] },
    "password=demo123 demo_password=real123",
    "password=demo123 demo_password=[REDACTED]",
  ],
  [
    { allow: ["PGPASSWORD=postgres"] },
    "PGPASSWORD=postgres DB_PASS=postgres",
    "PGPASSWORD=postgres DB_PASS=[REDACTED]",
  ],
  [{ allow: ["hunter2"], deny: ["hunter2"] }, "password=hunter2", "password=[REDACTED]"],
])("%j in %j", (options, input, expected) => {
  expect(createRedactor(options).text(input)).toBe(expected);
});

test("a glob matches what the same regular expression does", () => {
  const from = (...symbols) => fc.string({ unit: fc.constantFrom(...symbols), minLength: 1, maxLength: 7 });
  fc.assert(
    fc.property(from("a", "b", "*", "?"), from("a", "b"), (glob, value) => {
      const pattern = new RegExp(`^${glob.replaceAll("?", ".").replaceAll("*", ".*")}$`);
      expect(matchesWhole(glob, value)).toBe(pattern.test(value));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ["acme\\_bank", "[REDACTED]"],
  ["`acme`_bank", "[REDACTED]"],
  ["Project `Falcon`", "[REDACTED]"],
  ["*Project* **Falcon**", "[REDACTED]"],
  ["Project _Falcon_", "[REDACTED]_"],
  ["Project [Falcon](https://a.test/b)", "[REDACTED]"],
  ["[Project](b.md) Falcon", "[REDACTED]"],
  ["**Project Falcon**", "**[REDACTED]**"],
  ["[acme_bank](b.md)", "[[REDACTED]](b.md)"],
  ["Project `x` Falcon", "Project `x` Falcon"],
])("markup does not hide a denied name in %j", (input, expected) => {
  const { text } = createRedactor({ deny: ["Project Falcon", "acme_*"] });
  expect(text(`for ${input} now`)).toBe(`for ${expected} now`);
});

test("Markdown's escapes do not hide a secret", () => {
  const { text } = createRedactor();
  expect(text(`sent ${token.replace("_", "\\_")} twice`)).toBe("sent [REDACTED] twice");
  expect(text("API\\_KEY=hunter2 in my\\_file")).toBe("API\\_KEY=[REDACTED] in my\\_file");
});

test("every key format compiles", () => {
  for (const { body, head } of keyFormats()) expect(() => new RegExp(`${head ?? ""}${body}`)).not.toThrow();
});

test.each(["password=", "ghp_", "Bearer ", "https://user:", "Cookie: sid="])(
  "a megabyte after %j is hidden whole",
  (lead) => {
    const end = lead.startsWith("https") ? "@host.test" : " end";
    const kept = lead === "ghp_" ? "" : lead;
    expect(createRedactor().text(lead + "aB3x".repeat(250_000) + end)).toBe(`${kept}[REDACTED]${end}`);
  },
);

test("no-break spaces read as spaces, and are kept", () => {
  const sentence = (secret) => `the password is ${secret} now`.replaceAll(" ", "\u00a0");
  expect(createRedactor().text(sentence("hunter2"))).toBe(sentence("[REDACTED]"));
});

test("a letter that is longer in lower case does not shift a secret", () => {
  expect(createRedactor().text("İİİİİİİİİİİİ password=hunter2")).toBe("İİİİİİİİİİİİ password=[REDACTED]");
});

test.each(["token=", "key:", "password ", "密码是"])("a secret after a long row of %j is hidden", (name) => {
  const secret = "q7Zx".repeat(8);
  expect(createRedactor().text(name.repeat(50) + secret)).toMatch(/^[^7]+\[REDACTED\]$/);
});

test.each(["\x1b[m\x1b[K", "\x07", "\r", "\u200b", "\u202e"])(
  "%j inside a secret does not hide it",
  (unseen) => {
    const { text } = createRedactor({ deny: ["Zebrafish"] });
    for (const at of [2, 4, 20]) {
      expect(text(`sent${unseen} ${token.slice(0, at)}${unseen}${token.slice(at)} twice`)).toBe(
        `sent${unseen} [REDACTED] twice`,
      );
    }
    expect(text(`pass${unseen}word=hunter2 for Zebra${unseen}fish`)).toBe(
      `pass${unseen}word=[REDACTED] for [REDACTED]`,
    );
  },
);

test("a colour code is not taken for a part of the word after it", () => {
  const question = "\x1b[32mwhat is the wifi password?\x1b[0m";
  expect(createRedactor().text(question)).toBe(question);
});

test("a random value is kept under a field that names an id, and hidden under any other", () => {
  const random = caseGenerator(1)("‹a32›").input;
  expect(createRedactor().value({ requestId: random, note: random, 密码: "swordfish" })).toEqual({
    requestId: random,
    note: "[REDACTED]",
    密码: "[REDACTED]",
  });
});

test("every row of a long table is hidden at once, and its other columns stay", () => {
  const table = (secret) =>
    `| user | password |\n|---|---|\n${Array.from({ length: 500 }, (_, at) => `| agent${at}0 | ${secret(at)} |`).join("\n")}`;
  expect(createRedactor().text(table((at) => `walrus${at}7`))).toBe(table(() => "[REDACTED]"));
});

test("the words and names that people write are not taken for keys", () => {
  const word = fc.constantFrom(
    ..."get Set http2 Url XML V2 base64 Buffer To Id copy Sha256 Of 3D idp Config".split(" "),
  );
  const name = fc
    .array(word, { minLength: 2, maxLength: 7 })
    .map((words) => words.map((each) => each[0].toUpperCase() + each.slice(1)).join(""));
  const names = fc.sample(name, { seed: 1, numRuns: 1000 }).map((each) => `Rename load${each}Handler now`);
  expect(names.filter((line) => createRedactor().text(line) !== line)).toEqual([]);
});
