import { decodeText, listIfPresent, readIfPresent, UserError } from "@whytrail/system";
import { type RunHome, runPath } from "./home.ts";

export function artifactPath(home: RunHome, id: string, name: string): string {
  if (!/^\w[\w.-]*$/.test(name)) throw new UserError("That is not the name of a run's file.");
  return runPath(home, id, "artifacts", name);
}

export function listArtifacts(home: RunHome, id: string): string[] {
  return listIfPresent(runPath(home, id, "artifacts")).filter((name) => !name.endsWith(".tmp"));
}

export function readArtifact(home: RunHome, id: string, name: string): string | undefined {
  const bytes = readIfPresent(artifactPath(home, id, name));
  // A reply or a diff that a run stored may hold a NUL.
  return bytes && decodeText(bytes, artifactPath(home, id, name), { allowsNul: true });
}
