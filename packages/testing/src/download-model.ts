// Runs before the tests, which lack the extra certificates that a download may need.
import { cachedModel, isUnreachable } from "./model.ts";

await cachedModel().catch((error) => {
  if (!isUnreachable(error)) throw error;
  console.warn(`The tests that need the real model will be skipped. ${error.message}`);
});
