import { expect, test } from "vitest";
import { readMessage } from "./message-facts.ts";

test.each(["", "x", "face", "0123456789abc"])("finds a short id at any distance after %j", (before) => {
  for (let gap = before ? 1 : 0; gap < 18; gap++) {
    for (const after of ["", " and more"])
      expect([...readMessage(`${before}${" ".repeat(gap)}09afAF12${after}`).ids.keys()]).toEqual([
        "09afaf12",
      ]);
  }
});
