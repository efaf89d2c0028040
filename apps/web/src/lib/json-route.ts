import type { Repo } from "@whytrail/git";
import { describeProblem } from "./attempt.ts";
import { AccessError, repoToRead } from "./repo.ts";

/** A GET handler that checks its caller and answers with JSON. */
export function jsonRoute<T>(read: (repo: Repo, params: URLSearchParams) => Promise<T>) {
  return async (request: Request): Promise<Response> => {
    const headers = { "Cache-Control": "no-store" };
    try {
      return Response.json(await read(await repoToRead(), new URL(request.url).searchParams), { headers });
    } catch (error) {
      const status = error instanceof AccessError ? 401 : 500;
      return Response.json({ problem: describeProblem(error) }, { status, headers });
    }
  };
}
