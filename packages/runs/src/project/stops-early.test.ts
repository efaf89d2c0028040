import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { stopsEarly } from "./stops-early.ts";

test("a suite stops early by a chain, a flag, a later script or its runner's settings", () => {
  const repo = tempRepo();
  const stops = (test, more = {}) => {
    repo.write({
      "package.json": JSON.stringify({ scripts: { test, build: "tsc -b", unit: "jest", ...more } }),
    });
    return stopsEarly(repo.dir, "npm test");
  };
  const early = [
    ...["node --test test/ && node --test api/", "npm run unit && node api.js", "mocha --bail", "mocha -b"],
    ...[
      "vitest run --bail=1",
      "cd py && pytest -xq",
      "pytest --maxfail 2",
      "go test -failfast",
      "cargo test",
    ],
    ...["run-s unit build", "pnpm -r test"],
  ];
  const whole = [
    ...[
      "node --test",
      "npm run build && jest",
      "tsc -p test && mocha",
      "cd test && pytest -q",
      "sh -x check.sh",
    ],
    ...["mocha --no-bail", "vitest --bail=0", "cargo test --no-fail-fast", "node gen.js && npm run unit"],
  ];
  expect([...early, ...whole].filter((line) => stops(line))).toEqual(early);
  expect([stops("jest", { pretest: "tsc" }), stops("jest", { posttest: "mocha" })]).toEqual([false, true]);
  repo.write({ ".mocharc.yml": "bail: true\n" });
  expect(stops("mocha")).toBe(true);
});
