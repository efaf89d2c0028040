import { defineConfig } from "vitest/config";

// Run by `npm run test:agents`, which installs the CLIs and cuts the network off.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    maxWorkers: 2,
    reporters: "verbose",
    testTimeout: 240_000,
    hookTimeout: 60_000,
  },
});
