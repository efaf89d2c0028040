import { expect, test } from "vitest";
import { preview } from "./preview.ts";

test.each([
  ["## Checklist\n\n- [x] I ran the\ntests.\n- [ ] Docs\n\n## Why\nMail was lost.", "Mail was lost."],
  ["- [x] Tests\n- Mail was lost\n- Jobs ran twice", "Mail was lost · Jobs ran twice"],
  ["It leaks.\n<details>\n<p>A log</p>\n</details>\nTwice.", "It leaks.\nTwice."],
  ["Faster.\n<br />\n[![A\nscore](https://example.com/a.svg)](https://example.com)\n---", "Faster."],
  ["It **does not** follow [the RFC](https://example.com/rfc).", "It does not follow the RFC."],
])("a preview leaves out a pull request's template and markup: %j", (written, shown) => {
  expect(preview(written)).toBe(shown);
});

test.each(["`**a**` is bold", "f(**kwargs, **more)", "src/**/a/** and 2**n**2", "# of tries, in <details>"])(
  "and keeps %j",
  (written) => expect(preview(written)).toBe(written),
);
