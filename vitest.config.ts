import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,hooks,e2e}/**/*.test.ts"],
    setupFiles: ["packages/testing/src/isolate.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
