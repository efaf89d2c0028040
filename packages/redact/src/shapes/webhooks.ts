import { isHarmlessValue } from "../judge/harmless.ts";
import { looksMachineMade } from "../judge/randomness.ts";
import { eachMatch, includesAny, lazy, matchEnd } from "../scan.ts";
import type { Span } from "../span.ts";

/** A URL whose path is the credential. Those that carry it in the query, like DingTalk's and WeCom's, are known by place. */
interface Webhook {
  hint: string;
  /** The public start of the URL. */
  lead: string;
}

// biome-ignore format: a row each
const webhooks = lazy((): readonly Webhook[] => [
  { hint: "hooks.slack", lead: "hooks\\.slack(?:-gov)?\\.com/(?:services|workflows|triggers|commands|actions)/" }, // Slack: https://api.slack.com/messaging/webhooks
  { hint: "/webhooks", lead: "discord(?:app)?\\.com/api/(?:v\\d{1,2}/)?webhooks/" }, // Discord: https://discord.com/developers/docs/resources/webhook
  { hint: ".office", lead: "\\.office(?:365)?\\.com/webhook(?:b2)?/" }, // Microsoft Teams: https://learn.microsoft.com/microsoftteams/platform/webhooks-and-connectors/how-to/add-incoming-webhook
  { hint: "open-apis", lead: "/open-apis/bot/(?:v\\d/)?hook/" }, // Feishu and Lark: https://open.feishu.cn/document/client-docs/bot-v3/add-custom-bot
  { hint: "hooks.zapier", lead: "hooks\\.zapier\\.com/hooks/(?:catch|standard)/" }, // Zapier: https://zapier.com/apps/webhook/integrations
  { hint: "ifttt", lead: "ifttt\\.com/(?:trigger/[\\w-]{1,80}/(?:json/)?with/key|use)/" }, // IFTTT: https://ifttt.com/maker_webhooks
  { hint: "make.com", lead: "hook\\.\\w{1,9}\\.make\\.com/" }, // Make: https://www.make.com/en/help/tools/webhooks
  { hint: "pagerduty", lead: "pagerduty\\.com/integration/" }, // PagerDuty: https://support.pagerduty.com/main/docs/services-and-integrations
  { hint: "vercel", lead: "vercel\\.com/v1/integrations/deploy/" }, // Vercel deploy hook: https://vercel.com/docs/deploy-hooks
  { hint: "build_hooks", lead: "netlify\\.com/build_hooks/" }, // Netlify build hook: https://docs.netlify.com/configure-builds/build-hooks/
  { hint: "hc-ping", lead: "hc-ping\\.com/" }, // Healthchecks: https://healthchecks.io/docs/http_api/
  { hint: "api", lead: "(?:sctapi\\.ftqq\\.com|api\\.day\\.app)/" }, // ServerChan and Bark: https://sct.ftqq.com/
  { hint: "/v", lead: "(?:infura\\.io/(?:ws/)?v3|alchemy(?:api)?\\.(?:com|io)/v2)/" }, // Infura and Alchemy: https://docs.metamask.io/services/get-started/endpoints/
  { hint: "hook", lead: "://[\\w.:-]{1,80}/(?:(?:api|v\\d)/){0,2}(?:web)?hooks?/(?:incoming/)?(?=[\\w-]{16})" }, // Mattermost, Rocket.Chat and others: https://developers.mattermost.com/integrate/webhooks/incoming/
]);

const patterns = new Map<Webhook, RegExp>();
const hints = lazy(() => webhooks().map(({ hint }) => hint));

export function findWebhooks(text: string): Span[] {
  const spans: Span[] = [];
  if (!includesAny(text, ["://", ".com/", ".cn/", ":\\/"]) || !includesAny(text, hints())) return spans;
  for (const webhook of webhooks().filter(({ hint }) => text.includes(hint))) {
    const pattern =
      patterns.get(webhook) ?? new RegExp(`${webhook.lead.replaceAll("/", "\\\\?/")}([\\w@/\\\\-]+)`, "g");
    patterns.set(webhook, pattern);
    eachMatch(pattern, text, (match) => {
      const whole = match[1] ?? "";
      const start = matchEnd(match) - whole.length;
      const path = whole.split(/\\(?!\/)|\/(?:enqueue|slack|github)\b|\/$/, 1)[0] ?? "";
      const parts = path.slice(0, 400).split(/\\?\//);
      const secret = parts.some(
        (part) => looksMachineMade(part, webhook.hint === "hooks.zapier" ? 6 : 12) || /^\d{6}/.test(part),
      );
      if (secret && !isHarmlessValue(parts.at(-1) ?? "")) spans.push({ start, end: start + path.length });
      return undefined;
    });
  }
  return spans;
}
