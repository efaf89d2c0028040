import { createSandbox, TestRepo } from "@whytrail/testing";
import { onTestFinished } from "vitest";

/** Places in a run at which a test can have the program that gets there hang, or fail. */
export function createGates() {
  const sandbox = createSandbox();
  onTestFinished(() => sandbox.remove());
  const { dir } = sandbox;
  const folder = new TestRepo(sandbox, dir);
  const set = (order: string) => folder.write({ order: `${order}\n`, held: "" });
  set("none");
  return {
    /** Shell code for that place. */
    at: (place: string) => `read order <${dir}/order; case $order in
fail-${place}) exit 1;;
hang-${place}) echo $$ >${dir}/held; while [ -d ${dir} ]; do sleep 1; done; exit 1;;
esac`,
    set,
    /** The process that hangs, or 0. */
    held: () => Number(folder.read("held")),
  };
}
