import { manifestFormatFor, type SourceLanguage } from "@whytrail/extract";
import type { Change } from "../types.ts";
import { packageNames } from "./package-names.ts";

const MANIFESTS: Partial<Record<SourceLanguage, string[]>> = {
  js: ["package.json"],
  markup: ["package.json"],
  python: ["pyproject.toml", "requirements.txt"],
  go: ["go.mod"],
  rust: ["Cargo.toml"],
};

/** The folders that hold a path, nearest first, each ready to have a name put after it. */
function foldersAbove(path: string): string[] {
  const parts = path.split("/").slice(0, -1);
  return [...parts.map((_, at) => `${parts.slice(0, parts.length - at).join("/")}/`), ""];
}

async function nearest(
  change: Change,
  path: string,
  name: string,
  side: "before" | "after",
): Promise<string> {
  for (const folder of foldersAbove(path)) {
    const text = await change.read(folder + name, side);
    if (text !== undefined) return text;
  }
  return "";
}

/** The names of what the project of a source file depended on before the change. */
export async function declaredBefore(
  change: Change,
  path: string,
  language: SourceLanguage,
): Promise<string[]> {
  const names: string[] = [];
  for (const manifest of MANIFESTS[language] ?? []) {
    const text = await nearest(change, path, manifest, "before");
    try {
      const found = manifestFormatFor(manifest)?.parse(text) ?? [];
      names.push(...found.flatMap(([name]) => packageNames(name)));
    } catch {
      // A manifest that is missing or does not parse declares nothing.
    }
  }
  return names;
}

/** Python and Go import the project's own code as they import a package. */
export async function isOwnModule(
  change: Change,
  path: string,
  language: SourceLanguage,
  spec: string,
): Promise<boolean> {
  if (language === "go") {
    const module = /^module\s+(\S+)/m.exec(await nearest(change, path, "go.mod", "after"))?.[1];
    return spec.includes("/internal/") || `${spec}/`.startsWith(`${module}/`);
  }
  if (language !== "python") return false;
  const [root] = spec.split(".");
  for (const folder of ["", "src/"]) {
    for (const file of [`${folder}${root}.py`, `${folder}${root}/__init__.py`]) {
      if ((await change.read(file, "after")) !== undefined) return true;
    }
  }
  return false;
}
