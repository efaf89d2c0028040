import { expect, test } from "vitest";
import { ownProse } from "./own-prose.ts";

const OWN = "You could poll, but that loses jobs.";

test.each([
  `You said that the launch is on Friday. ${OWN}`,
  `${OWN} The user wants it by Friday.`,
  `> make it faster by Friday\n\n${OWN}`,
  `${OWN}\n\`\`\`\nFriday's log\n\`\`\``,
  `${OWN}\nError: lock held since Friday`,
  `You asked for:\n- a launch on Friday\n\n${OWN}`,
  `${OWN}\n## What you asked for\nA launch on Friday.`,
  `${OWN} It fits "make the uploads faster before our launch on Friday morning please".`,
])("only the agent's own words are left of %j", (text) => {
  expect(ownProse(text)).toBe(OWN);
});
