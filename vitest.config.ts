import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,hooks,scripts,e2e}/**/*.test.ts"],
    // These take minutes, and have a config of their own.
    exclude: ["**/node_modules", "**/.next", "e2e/install"],
    setupFiles: ["packages/testing/src/isolate.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
