import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Loading the same modules anew for each file would cost half a second a file. `vi.mock` does not work in these.
const SHARING_A_PROCESS = "{apps/cli,packages,hooks,scripts}/**/*.test.ts";
// These take minutes, and have a config of their own.
const exclude = ["**/node_modules", "**/.next", "e2e/agents", "e2e/install"];

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: "isolated",
          include: ["{apps,e2e}/**/*.test.ts"],
          exclude: [...exclude, SHARING_A_PROCESS],
        },
      },
      { extends: true, test: { name: "shared", include: [SHARING_A_PROCESS], exclude, isolate: false } },
    ],
    setupFiles: ["packages/testing/src/isolate.ts"],
    // Most tests wait on git, a timer or a process, so one worker a core would leave time unused.
    maxWorkers: Math.ceil(availableParallelism() * 1.5),
    // The tests of the installed package run beside these, and take half the machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
