import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { CLI_KINDS } from "../../packages/agents/src/cli/definition.ts";
import { createStage } from "./stage.ts";
import { TOOLS } from "./tools.ts";

/** The command lines of the processes that have this HOME. */
function processesOf(home: string): string[] {
  if (process.platform !== "linux") return [];
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const ours = readFileSync(`/proc/${pid}/environ`, "utf8").split("\0").includes(`HOME=${home}`);
      return ours ? [readFileSync(`/proc/${pid}/cmdline`, "utf8")] : [];
    } catch {
      return [];
    }
  });
}

describe.each(CLI_KINDS)("%s", (kind) => {
  test.each([
    [401, "auth"],
    [429, "rate-limit"],
  ])("gives up on a %i at once", async (status, failure) => {
    const { model, call } = await createStage();
    model.script(status);
    await expect(call(kind, "Hello")).rejects.toMatchObject({ failure });
    // A retry can slip in while it is being stopped.
    expect([1, 2]).toContain(model.requests.length);
  });

  test("is stopped at the deadline when the model hangs", async () => {
    const { model, call, home } = await createStage();
    // The deadline passes once the request is in, however slow the machine.
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    model.answerWith(() => {
      vi.advanceTimersByTime(200_000);
      return null;
    });
    await expect(call(kind, "Hello", { timeoutMs: 200_000 })).rejects.toMatchObject({ failure: "timeout" });
    expect(model.requests).toHaveLength(1);
    expect(processesOf(home.dir)).toEqual([]);
  });

  test("leaves no process when cancelled", async () => {
    const { model, call, home, repo } = await createStage();
    // gemini is never given a shell.
    const sleeps = kind !== "gemini";
    model.script(sleeps ? { calls: [TOOLS[kind].shell("touch started; sleep 600")] } : null, null);
    const cancel = new AbortController();
    const reply = call(kind, "Wait", { access: "write", signal: cancel.signal }, { allow: ["Bash"] }).catch(
      (error) => error,
    );
    await expect
      .poll(() => (sleeps ? repo.has("started") : model.requests.length > 0), { timeout: 100_000 })
      .toBe(true);
    if (process.platform === "linux") expect(processesOf(home.dir)).not.toEqual([]);
    cancel.abort(new Error("Cancelled"));
    expect(await reply).toBe(cancel.signal.reason);
    expect(processesOf(home.dir)).toEqual([]);
  });
});
