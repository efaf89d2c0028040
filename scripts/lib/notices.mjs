import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readLockfile } from "./dependencies.mjs";
import { root } from "./paths.mjs";

/** The licences of the packages whose code or fonts may be in a bundle, which ask to be passed on. */
export function thirdPartyNotices() {
  return Object.entries(readLockfile("package-lock.json"))
    .filter(([path, { dev, optional, link }]) => path.includes("node_modules/") && !dev && !optional && !link)
    .flatMap(([path, { version }]) => {
      const folder = join(root, path);
      const licence =
        existsSync(folder) && readdirSync(folder).find((name) => /^licen[cs]e(\.|$)/i.test(name));
      if (!licence) return [];
      const name = path.split("node_modules/").at(-1);
      return [`=== ${name} ${version} ===\n\n${readFileSync(join(folder, licence), "utf8").trim()}\n`];
    })
    .join("\n");
}
