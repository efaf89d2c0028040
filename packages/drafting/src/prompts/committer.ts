import type { Role } from "@whytrail/engine";
import { INFERENCE_RULES } from "./rules.ts";

export const COMMITTER: Role = {
  name: "committer",
  instructions: `Draft a Conventional Commit message for the diff, in the language of the recent subjects.
The subject is imperative, has no type prefix or full stop, and is at most 50 characters. The scope is one word, or empty.
The motive says why the change was made, and is empty unless the material shows why. The impact says what it changes for users or callers.
If you list no decision, none is archived, whatever the message says. Where the motive is a decision's reason, use the same words for both.
${INFERENCE_RULES}`,
};
