// npm runs `prepare` for many reasons. Only those that hand the package to someone need a build.
import { realpathSync } from "node:fs";
import { build } from "./lib/build.mjs";
import { ensureAddon, ensureDependencies } from "./lib/dependencies.mjs";
import { undoGlobalLink } from "./lib/global-link.mjs";
import { root } from "./lib/paths.mjs";
import { main, together } from "./lib/run.mjs";

const { env } = process;
const isGlobal = env.npm_config_global === "true" || env.npm_config_location === "global";

/** @param {string | undefined} path */
function isRoot(path) {
  try {
    return path !== undefined && realpathSync.native(path) === realpathSync.native(root);
  } catch {
    return false;
  }
}

await main(async () => {
  // For a git URL, npm first runs a second `npm install` inside its clone, and then packs the clone.
  if (env._PACOTE_NO_PREPARE_ && isRoot(env.INIT_CWD)) {
    if (isGlobal && env.npm_config_global_prefix) undoGlobalLink(env.npm_config_global_prefix);
    return;
  }
  const isOwnInstall =
    !isGlobal &&
    isRoot(env.npm_config_local_prefix) &&
    !/^(pack|publish|link|exec)$/.test(env.npm_command ?? "");
  if (isOwnInstall) return;

  await ensureDependencies();
  // A packed copy gets an addon of its own. A linked one (`npm link`, `npm install -g .`) uses ours.
  const isPacking = isRoot(env.npm_package_resolved);
  await (isPacking ? build() : together(build(), ensureAddon()));
});
