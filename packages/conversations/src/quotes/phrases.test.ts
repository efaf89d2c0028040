import { expect, test } from "vitest";
import { anyPhrase } from "./phrases.ts";

const holds = anyPhrase("so", "fail*", "*n't", "^maybe", "the (real|actual) (root |)cause", "因为");

test.each(["Also so.", "It FAILED", "It isn’t", "Maybe it is", "The actual root cause", "是因为a"])(
  "%s holds a phrase",
  (text) => expect(holds(text)).toBe(true),
);

test.each(["", "also some", "so_far", "unfailing", "or maybe", "maybes", "the real causeway"])(
  "%j holds none",
  (text) => expect(holds(text)).toBe(false),
);
