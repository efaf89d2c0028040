// The prompts of a debug run on a project with 1,200 passing tests: npm run bench -- debug-cost
import { bugFixingAgent, createRepo, NODE_BUG, scriptAgents } from "@whytrail/testing";

const GROUPS = 120;
const TESTS_IN_GROUP = 10;
const TARGET_KB = 60;
const ANSWERS = ["fix", "both"];

const suite = `import { describe, it } from "node:test";
import { same } from "checks";

for (let group = 1; group <= ${GROUPS}; group++)
  describe(\`route \${group}\`, () => {
    for (let at = 1; at <= ${TESTS_IN_GROUP}; at++)
      it(\`should answer request \${at} with the right headers\`, () => same(at, at));
  });
`;

const repo = createRepo();
const manifest = { name: "shop", type: "module", scripts: { test: "node --test --test-reporter=spec" } };
repo.commit("feat: add the shop", {
  ...NODE_BUG.files,
  "package.json": JSON.stringify(manifest),
  ".gitignore": "node_modules/\n",
  "test/routes.test.js": suite,
});
repo.write({
  "node_modules/checks/package.json": '{"type": "module", "main": "index.js"}',
  "node_modules/checks/index.js": 'export { equal as same } from "node:assert";\n',
});

try {
  const agents = scriptAgents(repo.sandbox, { claude: bugFixingAgent(NODE_BUG) });
  repo.whytrail(["init"]);
  repo.whytrail(["debug", NODE_BUG.problem, "--repro", NODE_BUG.repro, "--trust", "--no-pr"]);
  const id = /debug-[0-9a-f]{8}/.exec(repo.whytrail(["runs", "list"]).stdout)?.[0] ?? "";
  const last = ANSWERS.map((choice) => repo.whytrail(["runs", "answer", id, choice])).at(-1);
  if (!last?.stdout.includes("Fixed, and committed"))
    throw new Error(`The run did not fix the bug: ${last?.stdout}${last?.stderr}`);

  const kilobytes = (text: string): number => Number((Buffer.byteLength(text) / 1024).toFixed(1));
  const calls = agents.calls();
  const total = kilobytes(calls.map(({ prompt }) => prompt).join(""));
  console.table(calls.map(({ step, prompt }) => ({ step, KB: kilobytes(prompt) })));
  console.log(`${calls.length} calls, ${total} KB of prompts (target: at most ${TARGET_KB} KB)`);
  console.log(`One run of the suite prints ${kilobytes(repo.run("npm", ["test"]).stdout)} KB.`);
  if (total > TARGET_KB) process.exitCode = 1;
} finally {
  repo.sandbox.remove();
}
