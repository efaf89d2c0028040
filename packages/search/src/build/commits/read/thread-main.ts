// The entry of dist/cli/commit-reader.cjs: a thread that makes entries of commits while the main one indexes them.
import { parentPort, workerData } from "node:worker_threads";
import { ForgottenText } from "@whytrail/history";
import { createRedactor } from "@whytrail/redact";
import type { ReaderSetup } from "./commit-reader.ts";
import { type CommitToRead, describeAll } from "./describe-commits.ts";

const { repo, redact, fingerprints }: ReaderSetup = workerData;
const redactor = createRedactor(redact);
const forgotten = new ForgottenText(fingerprints);
let queue = Promise.resolve();

// Answers keep the order of the requests. A failure is unhandled, which ends the thread and reaches its owner.
parentPort?.on("message", (commits: CommitToRead[]) => {
  const turn = queue;
  queue = describeAll(repo, redactor, forgotten, commits, turn).then((entries) =>
    parentPort?.postMessage(entries),
  );
});
