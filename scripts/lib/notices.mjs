import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readLockfile } from "./dependencies.mjs";
import { root } from "./paths.mjs";

/** Its package has no licence file. The notice is from the head of its code, and the terms are those of whytrail. */
function onnxRuntimeLicence() {
  const own = readFileSync(join(root, "LICENSE"), "utf8").trim();
  return [
    own.replace(/^Copyright .*/m, "Copyright (c) Microsoft Corporation. All rights reserved."),
    "The libraries in its WebAssembly: https://github.com/microsoft/onnxruntime/blob/main/ThirdPartyNotices.txt",
  ].join("\n\n");
}

/** The licences of the packages whose code or fonts may be in a bundle, which ask to be passed on. */
export function thirdPartyNotices() {
  return Object.entries(readLockfile("package-lock.json"))
    .filter(([path, { dev, optional, link }]) => path.includes("node_modules/") && !dev && !optional && !link)
    .filter(([path]) => existsSync(join(root, path)))
    .map(([path, { version, license }]) => {
      const name = path.split("node_modules/").at(-1);
      const file = readdirSync(join(root, path)).find((one) => /^licen[cs]e(\.|$)/i.test(one));
      const stated = name === "onnxruntime-web" ? onnxRuntimeLicence() : `Licensed under ${license}.`;
      const text = file ? readFileSync(join(root, path, file), "utf8").trim() : stated;
      return `=== ${name} ${version} ===\n\n${text}\n`;
    })
    .join("\n");
}
