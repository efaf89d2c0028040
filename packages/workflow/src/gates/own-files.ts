import { requireRunRepo } from "@whytrail/workspace";
import type { Material, Work } from "../gate.ts";
import { writeStored } from "../state/files.ts";
import type { LocatedWorkflow } from "../state/types.ts";
import { withoutMachinePaths } from "./local-paths.ts";

export const locatedOf = ({ run, workflow, folder }: Work): LocatedWorkflow => ({
  repo: requireRunRepo(run),
  workflow,
  folder,
});

/** Writes JSON into the workflow's folder as a step, redacted and without this machine's paths. */
export function storeJson(work: Work, name: string, file: string, value: unknown): Promise<void> {
  const { run } = work;
  return work.step(name, () => {
    const portable = JSON.stringify(value, (_, one) =>
      typeof one === "string" ? withoutMachinePaths(one, run) : one,
    );
    writeStored(locatedOf(work), file, run.redactor.value(JSON.parse(portable)));
  });
}

/** Files of the workflow's folder by their paths, as material for a prompt. */
export async function readDocuments(work: Work, files: readonly string[]): Promise<Material> {
  const read = files.map(async (file) => [`${work.folder}/${file}`, await work.read(`read-${file}`, file)]);
  return Object.fromEntries(await Promise.all(read));
}
