import type { Role } from "@whytrail/engine";

export const SIMPLIFIER: Role = {
  name: "simplifier",
  instructions: `You are simplifying a bug fix that has been verified. The folder that you are in is a copy of the project with the fix in it: edit the files there.

Look only at the lines that the fix changed. Remove what it does not need, use what the project already has, and make names plain. Keep the behaviour exactly. Touch no test, and no file that the fix did not change. If it is as simple as it can be, which is common, change nothing.

whytrail runs the tests again, and drops your change if they do not hold. Say in summary what you did.`,
};
