import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { GhScript } from "./gh.ts";
import type { Sandbox } from "./repo.ts";

type Fields = Record<string, unknown>;
type Pull = NonNullable<GhScript["pulls"]>[number];
interface Request {
  query: string;
  variables?: Record<string, string> & { input?: Record<string, string> };
}

/** The one host that gh speaks plain HTTP to. */
export const MOCK_HOST = "github.localhost";
const PAGE = 100;

/**
 * As much of GitHub's GraphQL API as a real gh needs here, on 127.0.0.1. It is gh's proxy for every address, so no request
 * leaves the machine. It serves acme/shop, and any other owner's shop as a fork of that.
 */
export async function mockGitHub(sandbox: Sandbox, script: GhScript) {
  const pulls = [...(script.pulls ?? [])];
  const server = createServer(async (request, response) => {
    const body = script.badToken ? { message: "Bad credentials" } : answer((await json(request)) as Request);
    response.writeHead(script.badToken ? 401 : 200, { "content-type": "application/json" });
    response.end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const proxy = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"]) sandbox.env[name] = proxy;
  Object.assign(sandbox.env, {
    ...{ NO_PROXY: "", no_proxy: "", GH_TELEMETRY: "false", GH_NO_UPDATE_NOTIFIER: "1" },
    ...{
      GH_HOST: MOCK_HOST,
      GH_TOKEN: "dummy",
      GH_ENTERPRISE_TOKEN: "dummy",
      GH_CONFIG_DIR: `${sandbox.dir}/gh`,
    },
  });

  function answer({ query, variables = {} }: Request): Fields {
    const { owner = "acme", id, endCursor, headBranch, pr_number, input } = variables;
    const numbered = (number: unknown) => pulls.find((pull) => pull.number === Number(number));
    const repository = (fields: Fields) => ({ data: { repository: fields } });
    switch (/(?:query|mutation) (\w+)/.exec(query)?.[1]) {
      case "RepositoryInfo":
        return repository(repositoryNode(owner, script));
      case "PullRequestList":
      case "PullRequestForBranch": {
        const nodes = pulls.filter((pull) => owner === "acme" && pull.headRefName === headBranch);
        return repository({ pullRequests: { nodes: nodes.map(pullNode).reverse() } });
      }
      case "PullRequestByNumber": {
        const pull = numbered(pr_number);
        return repository({ pullRequest: pull && { ...pullNode(pull), ...checksPage(pull, 0) } });
      }
      case "PullRequestStatusChecks":
        return { data: { node: checksPage(numbered(id), Number(endCursor ?? 0)) } };
      case "PullRequest_fields":
      case "PullRequest_fields2":
        return {
          data: query.includes("WorkflowRun") ? { WorkflowRun: { fields: [{ name: "event" }] } } : {},
        };
      case "PullRequestCreate": {
        const [headRefName, login] = (input?.headRefName ?? "").split(":").reverse();
        const fork = login && { isCrossRepository: true, headRepositoryOwner: { login } };
        const pull = { number: 101, title: input?.title, headRefName, ...fork };
        pulls.push(pull);
        return { data: { createPullRequest: { pullRequest: pullNode(pull) } } };
      }
      default:
        return { errors: [{ message: `The mock does not know ${query.slice(0, 80)}` }] };
    }
  }
  return { pulls: () => pulls, close: () => server.close() };
}

function repositoryNode(login: string, { repo }: GhScript): Fields {
  const own = login === "acme" ? repo : { parent: { name: "shop", owner: { login: "acme" } } };
  const url = `https://${MOCK_HOST}/${login}/shop`;
  return { id: login, name: "shop", owner: { login }, url, viewerPermission: "WRITE", ...own };
}

function pullNode({ statusCheckRollup: _, ...pull }: Pull): Fields {
  return {
    id: `${pull.number}`,
    url: `https://${MOCK_HOST}/acme/shop/pull/${pull.number}`,
    state: "OPEN",
    headRepositoryOwner: { login: pull.isCrossRepository ? "stranger" : "acme" },
    ...pull,
  };
}

function checksPage(pull: Pull | undefined, from: number): Fields {
  const all = (pull?.statusCheckRollup ?? []) as Fields[];
  const nodes = all.slice(from, from + PAGE).map(({ workflowName, event, ...run }) => ({
    __typename: run.context ? "StatusContext" : "CheckRun",
    checkSuite: { workflowRun: { event, workflow: { name: workflowName } } },
    ...run,
  }));
  const contexts = {
    nodes,
    pageInfo: { hasNextPage: all.length > from + PAGE, endCursor: `${from + PAGE}` },
  };
  return {
    statusCheckRollup: { nodes: [{ commit: { statusCheckRollup: all.length > 0 ? { contexts } : null } }] },
  };
}
