import { expect, test } from "vitest";
import { unwrap } from "./unwrap.ts";

const LONG = "The pooler drops a listener whenever it recycles a connection,";

test("joins the lines of a paragraph and of a list item", () => {
  expect(unwrap(`${LONG}\r\nso we poll.\n\n- ${LONG}\n  twice a day.\n- Next`)).toBe(
    `${LONG} so we poll.\n\n- ${LONG} twice a day.\n- Next`,
  );
});

test.each([
  ["short lines", "one\ntwo"],
  ["a list", `${LONG}\n- one\n2. two`],
  ["indented code", `${LONG}\n    ${LONG}\n    listen();`],
  ["fenced code", `${LONG}\n\`\`\`\n${LONG}\nlisten();\n\`\`\``],
  ["trailers and labels", `${LONG}\nRoot cause: ${LONG}\nSigned-off-by: A`],
])("keeps %s", (_name, text) => {
  expect(unwrap(text)).toBe(text);
});
