// What the shims start. The cache is in the git directory, which can be written wherever a commit can be made.
import { runCached } from "@whytrail/system";

const [name, gitDir] = process.argv.slice(2);
/** Slow to load, and a plain commit does not call them. */
const LOADED_WHEN_USED = ["node:child_process", "node:os"];

// A cache holds every function that has run, so each hook has its own.
runCached(`${__dirname}/hook.cjs`, `${gitDir}/whytrail/hook.cache.${name}`, (module) =>
  LOADED_WHEN_USED.includes(module)
    ? new Proxy({}, { get: (_, key) => require(module)[key] })
    : require(module),
);
