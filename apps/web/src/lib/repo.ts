import { findRepo, type Repo } from "@whytrail/git";
import { UserError } from "@whytrail/system";
import { headers } from "next/headers";
import { cache } from "react";
import { whyDenied } from "../server/access.ts";
import { type DashboardLaunch, getLaunch } from "../server/launch.ts";
import { refusalText } from "../server/refusal-page.ts";

export class AccessError extends UserError {}

export function currentLaunch(): DashboardLaunch {
  const launch = getLaunch();
  if (!launch) throw new AccessError(refusalText("signed-out"));
  return launch;
}

// Pages, routes and actions reach the repository only through this, so each checks its caller even if the server's
// first check were passed by.
async function authorizedRepo(writes: boolean): Promise<Repo> {
  const sent = await headers();
  const launch = currentLaunch();
  const visitor = { host: sent.get("host"), origin: sent.get("origin"), cookie: sent.get("cookie"), writes };
  const refusal = whyDenied(visitor, launch.token);
  if (refusal) throw new AccessError(refusalText(refusal));
  return findRepo(launch.root);
}

export const repoToRead = cache(() => authorizedRepo(false));

export const repoToWrite = () => authorizedRepo(true);
