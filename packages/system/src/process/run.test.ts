import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createSandbox } from "@whytrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { findProgram } from "../find-program.ts";
import { endProcess } from "./end.ts";
import { childEnv, withMarker } from "./env.ts";
import { findFamily } from "./family.ts";
import { isAlive, processHandleFor } from "./handle.ts";
import { runProcess } from "./run.ts";
import { psTable } from "./table-ps.ts";

const LONG = { timeout: 60_000 };
const onLinux = test.runIf(process.platform === "linux");
const isRunning = (pid) => isAlive({ pid, started: "" });

function tempFolder() {
  const { dir, remove } = createSandbox();
  onTestFinished(remove);
  function write(path, content) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content, { mode: 0o755 });
    return join(dir, path);
  }
  return { dir, write };
}

function sh(script, request = {}) {
  const seen = { stdout: "", stderr: "" };
  const outcome = runProcess({
    argv: ["sh", "-c", script],
    cwd: tmpdir(),
    env: { PATH: process.env.PATH },
    timeoutMs: 120_000,
    maxBytes: 1e6,
    onOutput: (chunk, stream) => {
      seen[stream] += chunk;
    },
    ...request,
  });
  const pids = (count) =>
    vi.waitUntil(() => {
      const found = seen.stdout.match(/\d+\n/g) ?? [];
      return found.length === count && found.map(Number);
    }, LONG);
  return { outcome, seen, pids };
}

/** Started as a crashed run would have left it. */
async function stray(script, env = process.env) {
  const child = spawn("sh", ["-c", script], { env, detached: true });
  const handle = processHandleFor(child.pid);
  const exited = once(child, "exit");
  onTestFinished(() => void child.kill("SIGKILL"));
  return { handle, exited, printed: Number((await once(child.stdout, "data"))[0]) };
}

test("gives both streams and the exit code, and tells the watcher", async () => {
  const watcher = { started: vi.fn(), ended: vi.fn() };
  const { outcome, seen } = sh("cat; echo $$ >&2; exit 3", { input: "héllo", watcher });
  expect(await outcome).toEqual({ ending: "exited", exitCode: 3, signal: null });
  expect(seen.stdout).toBe("héllo");
  expect(watcher.started.mock.calls).toMatchObject([[{ pid: Number(seen.stderr) }]]);
  expect(watcher.ended.mock.calls).toEqual(watcher.started.mock.calls);
});

test.each([
  ["waits on stdin", "cat", {}],
  ["never reads 300 KB", "true", { input: "x".repeat(300_000) }],
  ["has a deadline past what a timer holds", "sleep 0.05", { timeoutMs: Number.POSITIVE_INFINITY }],
])("a child that %s ends as usual", async (_, script, request) => {
  expect(await sh(script, request).outcome).toMatchObject({ ending: "exited", exitCode: 0 });
});

test("a deadline ends a child that leaves its input unread", async () => {
  const { outcome } = sh("sleep 300", { timeoutMs: 20, input: "x".repeat(300_000) });
  expect(await outcome).toMatchObject({ ending: "timeout", exitCode: null });
});

test.each(["yes", "yes >&2", "head -c 1001 /dev/zero"])("`%s` is cut at the limit", async (script) => {
  const { outcome, seen } = sh(script, { maxBytes: 1000 });
  expect(await outcome).toMatchObject({ ending: "flooded", exitCode: null });
  expect(seen.stdout + seen.stderr).toHaveLength(1000);
});

test("cancelling ends a family that ignores SIGTERM, and rejects with the reason", async () => {
  const stop = new AbortController();
  const { outcome, pids } = sh("trap '' TERM; env -i sleep 300 & echo $!; echo $$; wait", {
    signal: stop.signal,
  });
  const family = await pids(2);
  stop.abort("enough");
  await expect(outcome).rejects.toBe("enough");
  expect(family.filter(isRunning)).toEqual([]);
  await expect(sh("true", { signal: stop.signal }).outcome).rejects.toBe("enough");
});

test("a child that has cleared its environment and lost its parent is ended", async () => {
  const { outcome, pids } = sh("env -i sleep 300 & echo $!");
  expect(await outcome).toMatchObject({ ending: "exited", exitCode: 0 });
  expect((await pids(1)).filter(isRunning)).toEqual([]);
});

onLinux.each(["", ">/dev/null 2>&1"])("a daemon (%s) does not outlive a normal exit", async (pipes) => {
  const { outcome, pids } = sh(`(setsid sleep 300 ${pipes} & echo $!)`);
  expect(await outcome).toMatchObject({ ending: "exited", exitCode: 0 });
  expect((await pids(1)).filter(isRunning)).toEqual([]);
});

onLinux("a daemon that cannot be traced does not hang us by holding the pipes", async () => {
  const { outcome, pids } = sh(
    "(env -i setsid sh -c 'echo $$; echo >up; exec sleep 300' &); until [ -s up ]; do sleep 0.01; done",
    {
      cwd: tempFolder().dir,
    },
  );
  const [daemon] = await pids(1);
  onTestFinished(() => endProcess(processHandleFor(daemon)));
  expect(await outcome).toMatchObject({ ending: "exited", exitCode: 0 });
});

test("a listener's error ends the child, and is passed on", async () => {
  let pid = 0;
  const onOutput = (chunk) => {
    pid = Number(chunk);
    throw new Error("disk full");
  };
  await expect(sh("echo $$; sleep 300", { onOutput }).outcome).rejects.toThrow("disk full");
  expect([pid > 0, isRunning(pid)]).toEqual([true, false]);
});

test("a missing program or interpreter is not found, and a missing folder is named", async () => {
  for (const program of ["whytrail-no-such", "", tempFolder().write("orphan", "#!/no/such/shell\n")]) {
    expect((await sh("", { argv: [program] }).outcome).ending).toBe("not-found");
  }
  await expect(sh("true", { cwd: "/no/such" }).outcome).rejects.toThrow("/no/such does not exist");
});

onLinux("an outer marker finds an inner run's daemon after the root has died", async () => {
  const marker = crypto.randomUUID();
  const env = withMarker(withMarker(process.env, marker), "inner");
  const { handle, exited, printed } = await stray("setsid sleep 300 & echo $!", env);
  await exited;
  await endProcess({ ...handle, marker: marker.slice(0, 8) });
  expect(isRunning(printed)).toBe(true);
  await endProcess({ ...handle, marker });
  expect(isRunning(printed)).toBe(false);
});

test("a process that has been given an old id is neither alive nor ended", async () => {
  const { handle, printed } = await stray("sleep 300 & echo $!; wait");
  const earlier = { ...handle, started: "earlier:1" };
  await endProcess(earlier);
  expect([isAlive(earlier), isAlive(handle), isRunning(printed)]).toEqual([false, true, true]);
  await endProcess(handle);
  expect([isAlive(handle), isRunning(printed), isRunning(0), isRunning(-1)]).toEqual([
    false,
    false,
    false,
    false,
  ]);
});

test("a zombie is dead", async () => {
  const { printed } = await stray("sleep 0.1 & echo $!; exec sleep 300");
  await vi.waitUntil(() => !isRunning(printed), LONG);
  expect(processHandleFor(printed).started).toBe("gone");
});

test("an old process group counts only when a member vouches for it", () => {
  const row = (pid, environment) => ({
    pid,
    parent: 1,
    group: 50,
    started: "t",
    environment: () => environment,
  });
  const found = (...rows) =>
    findFamily({ pid: 50, started: "s", marker: "m" }, rows, [], false).members.length;
  expect(found(row(51, "A=m"))).toBe(0);
  expect(found(row(51, "A=m"), row(52, "sleep 9 WHYTRAIL_PROCESS_MARKERS=m,n B=1"))).toBe(2);
});

test.runIf(existsSync("/bin/ps"))("`ps` tells a process's parent and start", () => {
  expect(psTable.one(process.pid)).toMatchObject({
    parent: process.ppid,
    started: expect.stringMatching(/:\d\d \d{4}$/),
  });
});

test("findProgram skips relative entries, folders and files that cannot run", () => {
  const { dir, write } = tempFolder();
  const real = write("bin/tool", "");
  write("other/tool/inside", "");
  const relative = `${"../".repeat(30)}${dir}/bin`;
  expect(findProgram("tool", { PATH: `:.:${relative}` })).toBeUndefined();
  expect(findProgram("tool", { PATH: `${real}:${dir}/other:${dir}/bin` })).toBe(real);
  expect(findProgram("bin/tool", { PATH: dir })).toBeUndefined();
  expect(findProgram(`${dir}/home/.gitconfig`, {})).toBeUndefined();
});

test("childEnv drops what describes the caller, and keeps the user's settings", () => {
  const kept = { GIT_SSH_COMMAND: "ssh", GEMINI_API_KEY: "k" };
  expect(
    childEnv({ ...kept, CLAUDECODE: "1", GIT_INDEX_FILE: "i", GEMINI_CLI_TRUST_WORKSPACE: "true" }),
  ).toEqual(kept);
});
