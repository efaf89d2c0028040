import { readRun } from "@whytrail/engine";
import { reviewStatus } from "@whytrail/review";
import { runPageRoute } from "@/components/run/page-route.tsx";
import { debateView } from "./_components/debate-view.tsx";
import { reviewView } from "./_components/review-view.tsx";

const route = runPageRoute("Debates", ["debate", "review"], (home, id) => {
  if (id.startsWith("review-")) {
    const status = reviewStatus(home, id);
    return { title: status.state.title, view: reviewView(home, status) };
  }
  const run = readRun(home, id);
  return { title: run.title, view: debateView(home, run) };
});

export const generateMetadata = route.generateMetadata;
export default route.Page;
