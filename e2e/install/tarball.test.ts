import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { tempRepo } from "@whytrail/testing/vitest";
import { afterAll, beforeAll, expect, test } from "vitest";
import { CHECKOUT, Clone } from "./clone.ts";
import { DECISION, expectDashboard, expectToWork } from "./journey.ts";
import { inPrefix, inProject, npm, npmCommand, npmEnv } from "./npm.ts";

const clone = new Clone();
afterAll(() => clone.remove());

let packed: { filename: string; size: number; files: { path: string }[] };
let tarball: string;

beforeAll(async () => {
  // That `prepare` installs its own tools is shown in git-url.test.ts.
  clone.copyTools();
  [packed] = JSON.parse(
    await npm(clone.dir, ["pack", "--json", "--pack-destination", clone.scratch], clone.env),
  );
  tarball = join(clone.scratch, packed.filename);
});

test("the tarball holds the build alone, with no binary for one platform", () => {
  const paths = packed.files.map((file) => file.path);
  expect(paths.filter((path) => !/^(dist\/|package\.json$|README\.md$|LICENSE$)/.test(path))).toEqual([]);
  expect(paths.filter((path) => /\.(node|dylib|dll|so[.\d]*)$|\/(sharp|@img)\/|\/\.env/.test(path))).toEqual(
    [],
  );
  expect(paths).toEqual(
    expect.arrayContaining(
      ["install.mjs", "run.mjs", "runtime.wasm.br"].map((name) => `dist/cli/meaning/${name}`),
    ),
  );
  // 8 MB, and 3.7 for search by meaning.
  expect(packed.size).toBeLessThan(11_700_000);
});

test("it installs with -g, and can be replaced from a git URL", async () => {
  const prefix = join(clone.scratch, "tarball prefix");
  await clone.installGlobally(prefix, tarball);
  await expectToWork(inPrefix(prefix), tempRepo());

  await clone.installGlobally(prefix, clone.urlWithTools());
  await expectToWork(inPrefix(prefix), tempRepo());
});

test("it installs into a project, which also uses the library and its types", async () => {
  const project = await clone.installInProject(tarball);
  await expectToWork(inProject(project.dir), project);

  // No skipLibCheck, and no types but the package's own.
  const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: [] };
  project.write({
    "consumer.ts": readFileSync(new URL("fixtures/consumer.ts", import.meta.url)),
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["consumer.ts"] }),
  });
  const tsc = join(CHECKOUT, "node_modules", "typescript", "bin", "tsc");
  expect(project.run(process.execPath, [tsc])).toMatchObject({ status: 0, stdout: "" });

  const { stdout, stderr } = project.run(process.execPath, ["consumer.js"]);
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toEqual({
    exports: [
      "REQUIRED_RETRY_ATTEMPTS",
      "UserError",
      "addNote",
      "contextEntrySchema",
      "createRedactor",
      "debateStateMachine",
      "explainCode",
      "findEntries",
      "findRepo",
      "getEntry",
      "listNotes",
      "parseRoundSummary",
      "pipelineResultSchema",
      "removeNote",
      "returnToCallerResultSchema",
      "shouldStop",
      "validateRetryProtocol",
    ],
    decision: DECISION,
    notes: ["Retry twice, because the queue is flaky"],
    notesLeft: 0,
    redacts: true,
    refusesOutsideRepo: true,
  });
  const schema = project.run(process.execPath, ["-p", 'require("whytrail/context-entry.schema.json").title']);
  expect(schema.stdout.trim()).toBe("ContextEntry");
});

test("npm start serves the repository that -C names, counted from where it was typed", async () => {
  const repo = tempRepo();
  repo.commit(`${DECISION}\n\nBecause one backup covers both.`, { "a.txt": "a" });
  const cwd = join(clone.dir, "docs");
  const args = ["start", "--", "-C", relative(cwd, repo.dir), "--no-open", "--port", "0"];
  await expectDashboard(...npmCommand(args), {
    cwd,
    env: npmEnv({ ...clone.env, XDG_CONFIG_HOME: clone.scratch }),
  });
});
