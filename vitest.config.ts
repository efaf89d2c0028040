import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,hooks,scripts,e2e}/**/*.test.ts"],
    // These take minutes, and have a config of their own.
    exclude: ["**/node_modules", "**/.next", "e2e/install"],
    setupFiles: ["packages/testing/src/isolate.ts"],
    // Most tests wait on git, so the default of one core fewer would leave one idle.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
