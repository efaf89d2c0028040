import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CLI } from "./dashboard.ts";

const read = (name: string) =>
  JSON.parse(readFileSync(join(dirname(CLI), "../web/apps/web/.next", name), "utf8"));

const addresses = (): Record<string, string> => read("app-path-routes-manifest.json");

const filled = (address: string) => address.replace(/\[.+?\]+/g, "x");

/** An address for each page, route and stream of the build. */
export const builtPaths = () => Object.values(addresses()).map(filled);

/** Each server action of the build, with a page that takes it. */
export function builtActions() {
  const actions: Record<string, { exportedName: string; workers: object }> = read(
    "server/server-reference-manifest.json",
  ).node;
  return Object.entries(actions).map(([id, { exportedName, workers }]) => ({
    id,
    name: exportedName,
    path: filled(addresses()[Object.keys(workers)[0].replace(/^app/, "")]),
  }));
}
