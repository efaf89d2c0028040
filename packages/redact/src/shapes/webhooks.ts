import { isGenerated } from "../judge/randomness.ts";
import { isStandIn } from "../judge/stand-ins.ts";
import { eachMatch, endOf, includesAny, lazy } from "../scan.ts";
import type { Span } from "../span.ts";

/** A URL whose path is the credential. Those that carry it in the query, like DingTalk's and WeCom's, are known by place. */
interface Webhook {
  name: string;
  hint: string;
  /** The public start of the URL. */
  lead: string;
  docs: string;
}

// biome-ignore format: a row each
const WEBHOOKS: readonly Webhook[] = [
  { name: "Slack", hint: "hooks.slack", lead: "hooks\\.slack(?:-gov)?\\.com/(?:services|workflows|triggers|commands|actions)/", docs: "https://api.slack.com/messaging/webhooks" },
  { name: "Discord", hint: "/webhooks", lead: "discord(?:app)?\\.com/api/(?:v\\d{1,2}/)?webhooks/", docs: "https://discord.com/developers/docs/resources/webhook" },
  { name: "Microsoft Teams", hint: ".office", lead: "\\.office(?:365)?\\.com/webhook(?:b2)?/", docs: "https://learn.microsoft.com/microsoftteams/platform/webhooks-and-connectors/how-to/add-incoming-webhook" },
  { name: "Feishu and Lark", hint: "open-apis", lead: "/open-apis/bot/(?:v\\d/)?hook/", docs: "https://open.feishu.cn/document/client-docs/bot-v3/add-custom-bot" },
  { name: "Zapier", hint: "hooks.zapier", lead: "hooks\\.zapier\\.com/hooks/(?:catch|standard)/", docs: "https://zapier.com/apps/webhook/integrations" },
  { name: "IFTTT", hint: "ifttt", lead: "ifttt\\.com/(?:trigger/[\\w-]{1,80}/(?:json/)?with/key|use)/", docs: "https://ifttt.com/maker_webhooks" },
  { name: "Make", hint: "make.com", lead: "hook\\.\\w{1,9}\\.make\\.com/", docs: "https://www.make.com/en/help/tools/webhooks" },
  { name: "PagerDuty", hint: "pagerduty", lead: "pagerduty\\.com/integration/", docs: "https://support.pagerduty.com/main/docs/services-and-integrations" },
  { name: "Vercel deploy hook", hint: "vercel", lead: "vercel\\.com/v1/integrations/deploy/", docs: "https://vercel.com/docs/deploy-hooks" },
  { name: "Netlify build hook", hint: "build_hooks", lead: "netlify\\.com/build_hooks/", docs: "https://docs.netlify.com/configure-builds/build-hooks/" },
  { name: "Healthchecks", hint: "hc-ping", lead: "hc-ping\\.com/", docs: "https://healthchecks.io/docs/http_api/" },
  { name: "ServerChan and Bark", hint: "api", lead: "(?:sctapi\\.ftqq\\.com|api\\.day\\.app)/", docs: "https://sct.ftqq.com/" },
  { name: "Infura and Alchemy", hint: "/v", lead: "(?:infura\\.io/(?:ws/)?v3|alchemy(?:api)?\\.(?:com|io)/v2)/", docs: "https://docs.metamask.io/services/get-started/endpoints/" },
  { name: "Mattermost, Rocket.Chat and others", hint: "hook", lead: "://[\\w.:-]{1,80}/(?:(?:api|v\\d)/){0,2}(?:web)?hooks?/(?:incoming/)?(?=[\\w-]{16})", docs: "https://developers.mattermost.com/integrate/webhooks/incoming/" },
];

const patterns = new Map<Webhook, RegExp>();
const hints = lazy(() => WEBHOOKS.map(({ hint }) => hint));

export function findWebhooks(text: string): Span[] {
  const spans: Span[] = [];
  if (!includesAny(text, ["://", ".com/", ".cn/", ":\\/"]) || !includesAny(text, hints())) return spans;
  for (const webhook of WEBHOOKS.filter(({ hint }) => text.includes(hint))) {
    const pattern =
      patterns.get(webhook) ?? new RegExp(`${webhook.lead.replaceAll("/", "\\\\?/")}([\\w@/\\\\-]+)`, "g");
    patterns.set(webhook, pattern);
    eachMatch(pattern, text, (match) => {
      const whole = match[1] ?? "";
      const start = endOf(match) - whole.length;
      const path = whole.split(/\\(?!\/)|\/(?:enqueue|slack|github)\b|\/$/, 1)[0] ?? "";
      const parts = path.slice(0, 400).split(/\\?\//);
      const secret = parts.some(
        (part) => isGenerated(part, webhook.name === "Zapier" ? 6 : 12) || /^\d{6}/.test(part),
      );
      if (secret && !isStandIn(parts.at(-1) ?? "")) spans.push({ start, end: start + path.length });
      return undefined;
    });
  }
  return spans;
}
