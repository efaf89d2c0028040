import { hasRun, type RunHome } from "@whytrail/engine";
import { problemResponse, readRoute } from "../json-route.ts";
import { dashboardRunHome } from "./home.ts";

interface Asked {
  home: RunHome;
  id: string;
  params: URLSearchParams;
  signal: AbortSignal;
}

/** A GET handler for the run that `?id=` names. It checks its caller. */
export function runRoute(answer: (asked: Asked) => Promise<Response> | Response) {
  return readRoute(async (repo, { url, signal }) => {
    const home = dashboardRunHome(repo);
    const params = new URL(url).searchParams;
    const id = params.get("id") ?? "";
    return hasRun(home, id)
      ? answer({ home, id, params, signal })
      : problemResponse("There is no such run.", 404);
  });
}
