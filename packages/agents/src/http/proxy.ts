import { BlockList, isIP } from "node:net";
import { fail, ok, type Result } from "@whytrail/system";

/** No `proxy` means a direct connection. `remark` is for an error's message, and never holds the proxy's password. */
export type Route = { proxy?: string; remark?: string };

const OWN_MACHINE = "localhost,127.0.0.0/8,::1,0.0.0.0";

/** How to reach a server, by the variables that curl reads, in either case. */
export function routeTo(baseUrl: string, hasKey: boolean, env: NodeJS.ProcessEnv): Result<Route> {
  const read = (name: string): string => (env[name.toLowerCase()] || env[name] || "").trim();
  const url = new URL(baseUrl);
  const variable = url.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const given = read(variable);
  const exempt = `${OWN_MACHINE},${read("NO_PROXY")}`.toLowerCase().split(/[\s,]+/);
  if (!given || exempt.some((entry) => covers(entry, url))) return ok({});
  if (hasKey && url.protocol === "http:")
    return ok({ remark: "not through HTTP_PROXY, which could read the key" });
  const proxy = given.includes("://") ? given : `http://${given}`;
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy)) {
    return fail(`${variable} is not an http or https URL. Correct it, or add ${url.hostname} to NO_PROXY`);
  }
  return ok({ proxy, remark: `through the proxy ${new URL(proxy).host}` });
}

/** An entry is `*`, a domain with its subdomains, an address or a range, with a port or without. */
function covers(entry: string, url: URL): boolean {
  if (entry === "*") return true;
  const [, name = entry, port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (port && port !== (url.port || (url.protocol === "https:" ? "443" : "80"))) return false;
  const bare = (text: string): string => text.replace(/^\*?\.|\.$|[[\]]/g, "");
  const [host, wanted] = [bare(url.hostname), bare(name)];
  if (isIP(host)) return isInRange(host, wanted);
  return wanted !== "" && `.${host}`.endsWith(`.${wanted}`);
}

function isInRange(address: string, range: string): boolean {
  const [start = "", bits] = range.split("/");
  const family = (text: string) => (isIP(text) === 6 ? "ipv6" : "ipv4");
  const most = isIP(start) === 6 ? 128 : 32;
  if (!isIP(start) || (bits !== undefined && !(/^\d+$/.test(bits) && Number(bits) <= most))) return false;
  const list = new BlockList();
  list.addSubnet(start, Number(bits ?? most), family(start));
  return list.check(address, family(address));
}
