import type { Repo } from "@whytrail/git";
import { describeProblem } from "./attempt.ts";
import { AccessError, repoToRead } from "./repo.ts";

/** A GET handler that checks its caller. */
export function readRoute(answer: (repo: Repo, request: Request) => Promise<Response>) {
  return async (request: Request): Promise<Response> => {
    const response = await repoToRead()
      .then((repo) => answer(repo, request))
      .catch((error: unknown) =>
        problemResponse(describeProblem(error), error instanceof AccessError ? 401 : 500),
      );
    response.headers.set("Cache-Control", "no-store");
    return response;
  };
}

/** A GET handler that checks its caller and answers with JSON. */
export function jsonRoute<T>(read: (repo: Repo, params: URLSearchParams) => Promise<T>) {
  return readRoute(async (repo, request) =>
    Response.json(await read(repo, new URL(request.url).searchParams)),
  );
}

export function problemResponse(problem: string, status: number): Response {
  return Response.json({ problem }, { status });
}
