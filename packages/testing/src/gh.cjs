// Stands in for the GitHub CLI, after its manual (api, repo, issue, pr, exit codes) and GitHub's GraphQL reference.
// packages/workspace/src/github/gh.test.ts holds it and the real one to the same answers.
// It serves what is in the file that its first argument names, and opens no connection.
const { spawnSync } = require("node:child_process");
const { appendFileSync, readFileSync, writeFileSync } = require("node:fs");
const { parseArgs } = require("node:util");

const [file, ...args] = process.argv.slice(2);
const script = JSON.parse(readFileSync(file, "utf8"));
const command = args.slice(0, 2).join(" ");
const REPO = "https://github.example/acme/shop";
appendFileSync(`${file}.calls`, `${JSON.stringify(args)}\n`);

function respond({ status = "200 OK", headers = {}, body }) {
  const lines = Object.entries({
    "Content-Type": "application/json",
    "X-Ratelimit-Remaining": 4999,
    ...headers,
  });
  const head = lines.map(([name, value]) => `${name}: ${value}\r\n`).join("");
  process.stdout.write(`HTTP/2.0 ${status}\n${head}\r\n${JSON.stringify(body)}`);
  if (status.startsWith("200") && !body.errors) return;
  process.stderr.write(`gh: ${body.errors?.[0].message ?? body.message}\n`);
  process.exitCode = 1;
}

function page({ first, after }) {
  const cursorOf = (pull) => `${pull.updatedAt} ${String(pull.number).padStart(9, "0")}`;
  const ordered = script.pulls.toSorted((a, b) => (cursorOf(a) < cursorOf(b) ? -1 : 1));
  const rest = ordered.filter((pull) => !after || cursorOf(pull) > atob(after));
  const nodes = rest.slice(0, Math.min(first, script.pageSize ?? 100));
  const endCursor = nodes.length > 0 ? btoa(cursorOf(nodes.at(-1))) : null;
  const pageInfo = { hasNextPage: rest.length > nodes.length, endCursor };
  return {
    body: { data: { repository: { pullRequests: { totalCount: ordered.length, pageInfo, nodes } } } },
  };
}

function refuse(message) {
  process.stderr.write(`${message}\n`);
  process.exit(1);
}

function flags(...names) {
  const options = Object.fromEntries(names.map((name) => [name, { type: "string" }]));
  const { values, positionals } = parseArgs({ args: args.slice(2), options, allowPositionals: true });
  return { ...values, named: positionals[0], number: Number(positionals[0]?.split("/").at(-1)) };
}

function print(found, fields) {
  const pick = (record) =>
    Object.fromEntries(
      fields
        .split(",")
        .map((name) => [name, name in record ? record[name] : refuse(`Unknown JSON field: "${name}"`)]),
    );
  console.log(JSON.stringify(Array.isArray(found) ? found.map(pick) : pick(found)));
}

const filled = (folder, records = [], more = {}) =>
  records.map((one) => ({
    url: `${REPO}/${folder}/${one.number}`,
    title: "",
    body: "",
    state: "OPEN",
    ...more,
    ...one,
  }));
const pulls = () =>
  filled("pull", script.pulls, { headRefOid: "", isCrossRepository: false, statusCheckRollup: [] }).map(
    (pull) => ({
      headRepositoryOwner: { login: pull.isCrossRepository ? "stranger" : "acme" },
      ...pull,
    }),
  );

const BUCKETS = {
  pass: ["SUCCESS"],
  skipping: ["SKIPPED", "NEUTRAL"],
  fail: ["ERROR", "FAILURE", "TIMED_OUT", "ACTION_REQUIRED"],
  cancel: ["CANCELLED"],
};

/** The latest run of each check, as pkg/cmd/pr/checks/aggregate.go in gh's source picks them. */
function checksOf({ statusCheckRollup }) {
  const latest = new Map();
  for (const run of statusCheckRollup.toSorted((a, b) =>
    (a.startedAt ?? "").localeCompare(b.startedAt ?? ""),
  )) {
    const state = run.state ?? (run.status === "COMPLETED" ? run.conclusion : run.status);
    const bucket = Object.keys(BUCKETS).find((name) => BUCKETS[name].includes(state)) ?? "pending";
    const check = {
      name: run.name ?? run.context,
      state,
      bucket,
      link: run.detailsUrl ?? run.targetUrl ?? "",
    };
    latest.set(run.context ?? `${run.name}/${run.workflowName}/${run.event}`, check);
  }
  return [...latest.values()];
}
const numbered = (records, number) =>
  records.find((one) => one.number === number) ??
  refuse(`GraphQL: Could not resolve to an issue or pull request with the number of ${number}.`);

const COMMANDS = {
  "repo view"() {
    const { named, json } = flags("json");
    const usual = { url: REPO, isArchived: false, viewerPermission: "WRITE", parent: null };
    const parent = { name: "shop", owner: { login: "acme" } };
    print(named ? { ...usual, url: `https://${named}`, parent } : { ...usual, ...script.repo }, json);
  },
  "issue view"() {
    const { number, json } = flags("json", "repo");
    print(numbered(filled("issues", script.issues, { comments: [] }), number), json);
  },
  "pr checks"() {
    const { number, json } = flags("json");
    const pull = numbered(pulls(), number);
    if (pull.statusCheckRollup.length === 0) refuse(`no checks reported on the '${pull.headRefName}' branch`);
    print(checksOf(pull), json);
  },
  "pr list"() {
    const {
      json,
      head,
      search,
      state = "open",
      limit = 30,
    } = flags("json", "head", "search", "state", "limit");
    const words = search?.toLowerCase().replaceAll('"', "").split(" or ");
    const found = pulls()
      .filter(
        (pull) => (!head || pull.headRefName === head) && ["all", pull.state.toLowerCase()].includes(state),
      )
      .filter(
        (pull) => !words || words.some((word) => `${pull.title} ${pull.body}`.toLowerCase().includes(word)),
      );
    print(found.reverse().slice(0, Number(limit)), json);
  },
  "pr create"() {
    const { head: label, base = "main", title } = flags("head", "base", "title", "body-file");
    const [head, login] = label.split(":").reverse();
    const fork = login && { isCrossRepository: true, headRepositoryOwner: { login } };
    if (!title) refuse("must provide `--title` and `--body` when not running interactively");
    const number = Math.max(100, ...pulls().map((pull) => pull.number)) + 1;
    const pushed = spawnSync("git", ["rev-parse", "-q", "--verify", `refs/remotes/origin/${head}`], {
      encoding: "utf8",
    });
    if (pushed.status !== 0) refuse("pull request create failed: GraphQL: Head ref must be a branch");
    const pull = { number, title, body: readFileSync(0, "utf8"), headRefName: head, baseRefName: base };
    script.pulls = [...(script.pulls ?? []), { ...pull, ...fork, headRefOid: pushed.stdout.trim() }];
    writeFileSync(file, JSON.stringify(script));
    console.log(`${REPO}/pull/${number}`);
  },
};

if (script.loggedOut) {
  process.stderr.write("To get started with GitHub CLI, please run:  gh auth login\n");
  process.exitCode = 4;
} else if (script.badToken) {
  refuse(
    "HTTP 401: Bad credentials (https://api.github.example/graphql)\nTry authenticating with:  gh auth login",
  );
} else if (script.fail?.[command]) {
  refuse(script.fail[command]);
} else if (command in COMMANDS) {
  COMMANDS[command]();
} else if (args.join(" ") === "api graphql --hostname github.example --include --input -") {
  const { variables } = JSON.parse(readFileSync(0, "utf8"));
  appendFileSync(`${file}.log`, `${JSON.stringify(variables)}\n`);
  // Each fault answers one request; null lets one through.
  const fault = script.faults?.shift();
  writeFileSync(file, JSON.stringify(script));
  respond(fault ?? page(variables));
} else {
  process.stderr.write(`unknown command: ${args.join(" ")}\n`);
  process.exitCode = 1;
}
