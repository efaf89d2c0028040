/** What `whytrail dashboard` hands to the pages. */
export interface DashboardLaunch {
  root: string;
  token: string;
  /** The bundle that each run's process starts from. */
  worker: string;
  /** The `whytrail` command, for work that needs an agent but is no run. */
  cli: string;
  /** The user's environment, from before Next changed it. Runs and their agents get this one. */
  env: NodeJS.ProcessEnv;
}

// The CLI and the pages are separate bundles in one process, so they share a global. An environment variable would
// pass the token on to git.
const KEY = Symbol.for("whytrail.dashboard");
const shared: typeof globalThis & { [KEY]?: DashboardLaunch } = globalThis;

export function setLaunch(launch: DashboardLaunch): void {
  shared[KEY] = launch;
}

/** Undefined when Next was started by other means, and then nothing is shown. */
export function getLaunch(): DashboardLaunch | undefined {
  return shared[KEY];
}
