import { textReply } from "@whytrail/engine";

/** Any words will do. What a fixer did is read from the files, and judged by the next round. */
export const FIX_REPLY = textReply(
  "When you have finished editing, reply with a few plain sentences on what you changed and why.",
);
