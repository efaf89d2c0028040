import { readRun } from "@whytrail/engine";
import { runPageRoute } from "@/components/run/page-route.tsx";
import { debugView } from "./_components/debug-view.tsx";

const route = runPageRoute("Debug", ["debug"], (home, id) => {
  const run = readRun(home, id);
  return { title: run.title, view: debugView(home, run) };
});

export const generateMetadata = route.generateMetadata;
export default route.Page;
