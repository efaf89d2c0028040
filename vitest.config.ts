import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,hooks,scripts,e2e}/**/*.test.ts"],
    // These take minutes, and have a config of their own.
    exclude: ["**/node_modules", "**/.next", "e2e/agents", "e2e/install"],
    setupFiles: ["packages/testing/src/isolate.ts"],
    // Most tests wait on git, so the default of one core fewer would leave one idle.
    maxWorkers: "100%",
    // The tests of the installed package run beside these, and take half the machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
