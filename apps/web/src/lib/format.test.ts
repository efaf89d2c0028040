import { expect, test } from "vitest";
import { costLabel, durationLabel } from "./format.ts";

test("a cost that is unknown or small never reads as free", () => {
  expect([null, 0, 0.004, 1.239].map(costLabel)).toEqual(["Not reported", "$0.00", "Under $0.01", "$1.24"]);
});

test("a duration takes the units that fit", () => {
  expect([20, 59_600, 3_720_000].map(durationLabel)).toEqual(["under 1 s", "1 min 0 s", "1 h 2 min"]);
});
