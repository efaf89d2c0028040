import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bareProject, project } from "./project.ts";
import { hooksCheck, runHusky } from "./tools.ts";

const edit = (repo, path, change) => repo.write({ [path]: change(repo.read(path)) });
const secondLine = (line) => (text) => text.replace("\n", `\n${line}\n`);
const job = "echo ran >> ../ran";

test("each broken hook is named, no job of the user's runs, and --fix mends them", () => {
  const repo = bareProject();
  for (const hook of ["pre-commit", "commit-msg", "post-rewrite"]) repo.hook(hook, job);
  repo.init();
  expect(hooksCheck(repo).status).toBe("ok");
  const rounds = [
    [
      ["pre-commit", (text) => text.replace("whytrail_hook", "# whytrail_hook"), "is commented out"],
      ["prepare-commit-msg", (text) => text.replace("/bin/sh", "/bin/gone"), "needs /bin/gone"],
      ["commit-msg", secondLine("exit 0"), "ends above"],
      ["post-commit", (text) => text.replaceAll("\n", "\r\n"), "has CRLF"],
      ["post-rewrite", secondLine("if true; then exit 0; fi"), "does not get as far"],
    ],
    [
      ["pre-commit", (text) => text.replaceAll("\n", "\r\n"), "has CRLF"],
      ["commit-msg", undefined, "is not executable"],
      ["post-commit", () => `#!/bin/sh\n${job}\n`, "lacks whytrail's line"],
      ["post-rewrite", (text) => text.replace("launch.sh", "other.sh"), "is not as `init` writes it"],
    ],
  ];
  for (const breaks of rounds) {
    for (const [hook, change] of breaks) {
      if (change) edit(repo, `.git/hooks/${hook}`, change);
      else chmodSync(join(repo.dir, ".git/hooks", hook), 0o644);
    }
    expect(hooksCheck(repo)).toMatchObject({
      status: "fail",
      details: breaks.map(([hook, , why]) => expect.stringContaining(`${hook} ${why}`)),
    });
    expect(hooksCheck(repo, "--fix").status).toBe("ok");
  }
  expect(repo.has("../ran")).toBe(false);
  repo.work("a");
  expect(repo.titles()).toEqual(["decided a"]);
});

test("what cannot be proved is not passed, and what --fix cannot mend gets a step of its own", () => {
  const repo = project();
  edit(repo, ".git/hooks/commit-msg", secondLine(job));
  expect(hooksCheck(repo)).toMatchObject({
    status: "warn",
    details: [expect.stringContaining("commands above")],
  });
  edit(repo, ".git/hooks/commit-msg", (text) => text.replace("/bin/sh", "/usr/bin/env goneshell"));
  expect(hooksCheck(repo, "--fix")).toMatchObject({
    status: "fail",
    advice: expect.stringContaining("Install goneshell"),
  });
  edit(repo, ".git/hooks/commit-msg", (text) => text.replace("goneshell", "sh"));
  edit(repo, ".git/whytrail/launch.sh", (text) => `return 0\n${text}`);
  expect(hooksCheck(repo).details).toHaveLength(5);
  expect(repo.has("../ran")).toBe(false);
});

test("a line that is switched off, or that only some commits reach, is not passed", () => {
  const repo = project();
  const inBlock = (opening, closing) => (text) =>
    `${text.replace(/^whytrail_hook.*\n/m, (line) => `${opening}\n${line}${closing}\n`)}${job}\n`;
  edit(repo, ".git/hooks/pre-commit", inBlock('if [ -n "$NEVER" ]; then', "fi"));
  edit(repo, ".git/hooks/prepare-commit-msg", secondLine('[ "$2" != message ] || exit 0'));
  edit(repo, ".git/hooks/commit-msg", secondLine("export WHYTRAIL=0"));
  edit(repo, ".git/hooks/post-rewrite", inBlock("false &&", ""));
  expect(hooksCheck(repo)).toMatchObject({
    status: "fail",
    details: ["as far as", "only on a condition", "as far as", "as far as"].map((why) =>
      expect.stringContaining(why),
    ),
  });
  expect(repo.has("../ran")).toBe(false);
});

test("--fix leaves a script that runs, when our line was all that a block held", () => {
  const repo = project();
  edit(repo, ".git/hooks/pre-commit", (text) =>
    text.replace(/^whytrail_hook.*\n/m, (line) => `if false; then\n${line}fi\n`),
  );
  expect(hooksCheck(repo, "--fix").status).toBe("ok");
  repo.work("a");
  expect(repo.titles()).toEqual(["decided a"]);
});

test("husky's own files are followed too", () => {
  const repo = bareProject();
  repo.write({ ".husky/pre-commit": `${job}\n` });
  runHusky(repo);
  repo.init();
  chmodSync(join(repo.dir, ".husky/_/post-commit"), 0o644);
  expect(hooksCheck(repo).details).toEqual([".husky/_/post-commit is not executable"]);
  expect(hooksCheck(repo, "--fix").status).toBe("ok");
  edit(repo, ".husky/_/h", secondLine("exit 0"));
  expect(hooksCheck(repo).details).toEqual([".husky/_/h is not as husky wrote it"]);
  expect(hooksCheck(repo, "--fix").status).toBe("ok");
  repo.write({ "../home/.config/husky/init.sh": "export HUSKY=0\n" });
  expect(hooksCheck(repo)).toMatchObject({ status: "fail", advice: expect.stringContaining("init.sh") });
  expect(repo.has("../ran")).toBe(false);
});
