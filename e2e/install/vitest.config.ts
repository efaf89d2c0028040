import { defineConfig } from "vitest/config";

// Unlike the other tests these keep the user's HOME, because npm needs its registry settings and cache.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    maxWorkers: 2,
    reporters: "verbose",
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
