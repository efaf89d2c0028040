import { tempRepo } from "@whytrail/testing/vitest";
import { expect, test } from "vitest";
import { isLoneRunner } from "./lone-runner.ts";

test("only one call of a known runner, with no step after it, is a lone runner", () => {
  const repo = tempRepo();
  const isLone = (test, more = {}) => {
    repo.write({ "package.json": JSON.stringify({ scripts: { test, unit: "jest", ...more } }) });
    return isLoneRunner(repo.dir, "npm test");
  };
  const lone = ["node --test", "npm run unit", "CI=1 nyc --all mocha test/", ".venv/bin/python -m pytest -q"];
  lone.push("uv run pytest", "go test ./...", "cargo test --no-fail-fast");
  const others = ["sh jest.sh", "make test", "jest && node api.js", "cargo test", "pnpm -r test"];
  others.push("run-s unit api", "node gen.js && node --test");
  expect([...lone, ...others].filter((line) => isLone(line))).toEqual(lone);
  expect([isLone("jest", { pretest: "mocha" }), isLone("jest", { posttest: "mocha" })]).toEqual([
    false,
    false,
  ]);
});
