// One test file, since each would load the whole engine again.
import "./scenarios/rules.ts";
import "./scenarios/fooling.ts";

// Two dozen whole runs with real git, which take about a minute of CPU.
if (process.env.WHYTRAIL_TEST_ALL) {
  await import("./scenarios/fix.ts");
  await import("./scenarios/questions.ts");
  await import("./scenarios/unattended.ts");
}
