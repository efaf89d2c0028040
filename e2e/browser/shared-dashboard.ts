import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRepo, type TestRepo } from "@whytrail/testing";
import { type Dashboard, startDashboard } from "./dashboard.ts";

// Pages take their repository from the launch, and git its HOME from the environment, anew for each request.
const TURN = `process.on("message", ({ root, env }) => {
  Object.assign(globalThis[Symbol.for("whytrail.dashboard")], { root, env });
  Object.assign(process.env, env);
  process.send("turned");
});`;

export interface SharedDashboard {
  /** Turns the dashboard to this repository, with its sandbox's environment as that is now. */
  turnTo(repo: TestRepo): Promise<Dashboard>;
  stop(): Promise<void>;
}

/** One process for many tests, since starting Next and loading its pages costs more than most of them do. */
export async function startSharedDashboard(): Promise<SharedDashboard> {
  const first = createRepo();
  const preload = join(first.sandbox.dir, "turn.cjs");
  writeFileSync(preload, TURN);
  const dashboard = await startDashboard(first, undefined, {}, preload);
  return {
    async turnTo({ dir, sandbox }) {
      dashboard.child.send({ root: dir, env: sandbox.env });
      await once(dashboard.child, "message");
      return dashboard;
    },
    async stop() {
      await dashboard.stop();
      first.sandbox.remove();
    },
  };
}
