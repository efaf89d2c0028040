// One cold reading of a commit's diff, as a hook makes it. bench/diff.ts bundles and runs this.

import { extractMessage, readChangesToExtract } from "@whytrail/extract";
import { findRepo, ObjectReader } from "@whytrail/git";
import { createRedactor } from "@whytrail/redact";
import { extractDiff } from "../packages/extract/src/diff/extract-diff.ts";

async function probe(cwd: string, commit: string): Promise<void> {
  const started = performance.now();
  const repo = await findRepo(cwd);
  const objects = new ObjectReader(cwd);
  await objects.read(commit);
  // A hook pays for the message whatever the diff holds.
  const redactor = createRedactor();
  const message = "fix: retry the first call";
  extractMessage(redactor.text(message));
  const before = performance.now();
  const changes = await readChangesToExtract(repo, objects, `${commit}^`, commit);
  const read = performance.now();
  extractDiff(changes, redactor);
  const extract = performance.now() - read;
  objects.close();
  console.log(JSON.stringify({ nodeStart: started, read: read - before, extract }));
}

void probe(process.argv[2] ?? ".", process.argv[3] ?? "HEAD");
