import { alnum, dotted, hex, type KeyFormat, UUID, urlSafe } from "./key-format.ts";

/** Payment, mail, chat and other business services. */
// biome-ignore format: a row each
export const serviceKeys = (): KeyFormat[] => [
  { marks: "sk_live_ sk_test_ sk_prod_ sk_org_ rk_live_ rk_test_ rk_prod_", body: alnum(10) }, // Stripe, Clerk, Paystack: https://docs.stripe.com/keys
  { marks: "whsec_", body: "[A-Za-z\\d+/]{20}[A-Za-z\\d+/]*={0,2}" }, // Stripe and Svix webhooks: https://docs.stripe.com/webhooks/signature
  { marks: "sq0atp- sq0csp- sq0csb- sq0atb-", body: urlSafe(22) }, // Square: https://developer.squareup.com/docs/build-basics/access-tokens
  { marks: "EAA", body: urlSafe(56) }, // Meta and Square: https://developers.facebook.com/docs/facebook-login/guides/access-tokens
  { marks: "access_token$production$ access_token$sandbox$", body: `[a-z\\d]{16}\\$${hex(32)}` }, // Braintree: https://developer.paypal.com/braintree/docs/guides/extend/oauth/access-tokens/
  { marks: "A21AA", body: urlSafe(60) }, // PayPal: https://developer.paypal.com/api/rest/authentication/
  { marks: "rzp_live_ rzp_test_", body: alnum(14) }, // Razorpay: https://razorpay.com/docs/api/authentication/
  { marks: "pdl_live_ pdl_sdbx_ pdl_ntfset_", body: urlSafe(30) }, // Paddle: https://developer.paddle.com/api-reference/about/api-keys
  { marks: "access-production- access-development- access-sandbox-", body: UUID }, // Plaid: https://plaid.com/docs/api/items/
  { marks: "FLWSECK- FLWSECK_TEST-", body: urlSafe(12) }, // Flutterwave: https://developer.flutterwave.com/docs/authentication
  { marks: "APP_USR-", body: `\\d{6}${urlSafe(40)}` }, // Mercado Pago: https://www.mercadopago.com/developers/en/docs/your-integrations/credentials
  { marks: "shpat_ shpca_ shppa_ shpss_ shpua_", body: alnum(32) }, // Shopify: https://shopify.dev/docs/apps/build/authentication-authorization
  { marks: "ck_ cs_", body: "[a-f\\d]{40}\\b" }, // WooCommerce: https://woocommerce.com/document/woocommerce-rest-api/
  { marks: "EZAK EZTK", body: alnum(50) }, // EasyPost: https://docs.easypost.com/docs/authentication
  { marks: "SG.", body: dotted(16) }, // SendGrid: https://www.twilio.com/docs/sendgrid/ui/account-and-settings/api-keys
  { marks: "key-", body: "[a-z\\d]{32}\\b" }, // Mailgun: https://documentation.mailgun.com/docs/mailgun/api-reference/mg-auth
  { marks: "-us", head: "[a-f\\d]{32}", body: "\\d{1,2}\\b" }, // Mailchimp: https://mailchimp.com/developer/marketing/docs/fundamentals/
  { marks: "xkeysib- xsmtpsib-", body: urlSafe(60) }, // Brevo: https://developers.brevo.com/docs/getting-started
  { marks: "re_", body: `[A-Za-z\\d]{8}_${alnum(20)}|${alnum(30)}` }, // Resend: https://resend.com/docs/dashboard/api-keys/introduction
  { marks: "mlsn.", body: alnum(40) }, // MailerSend: https://developers.mailersend.com/general.html
  { marks: "SK", body: "[a-fA-F\\d]{32}\\b" }, // Twilio: https://www.twilio.com/docs/iam/api-keys
  { marks: "xoxb- xoxp- xoxa- xoxr- xoxs- xoxo- xoxe- xoxc- xapp- xwfp- xoxe.xoxb- xoxe.xoxp-", body: urlSafe(14) }, // Slack: https://api.slack.com/concepts/token-types
  { marks: "xoxd-", body: "[\\w%+/-]{30}[\\w%+/=-]*" }, // Slack cookie: https://api.slack.com/concepts/token-types
  { marks: ".", head: "[MNO][\\w-]{22,27}", body: `[\\w-]{6}\\.${urlSafe(27)}` }, // Discord bot: https://discord.com/developers/docs/reference#authentication
  { marks: ":", head: "(?<=bot|\\b)\\d{8,12}", body: `AA${urlSafe(30)}|[\\w-]{35}(?![\\w-])` }, // Telegram bot: https://core.telegram.org/bots/api#authorizing-your-bot
  { marks: "SEC", body: hex(64) }, // DingTalk signing secret: https://open.dingtalk.com/document/robots/customize-robot-security-settings
  { marks: "t-g10", body: urlSafe(30) }, // Feishu access token: https://open.feishu.cn/document/server-docs/api-call-guide/calling-process/get-access-token
  { marks: "syt_", body: urlSafe(30) }, // Matrix: https://spec.matrix.org/latest/client-server-api/#client-authentication
  { marks: "AAAAAAAAAAAAAAAAAAAAA", body: "[A-Za-z\\d%]{60}[A-Za-z\\d%]*" }, // X: https://docs.x.com/fundamentals/authentication/oauth-2-0/bearer-tokens
  { marks: "pat-na1- pat-na2- pat-eu1-", body: UUID }, // HubSpot: https://developers.hubspot.com/docs/api/private-apps
  { marks: "00D", body: `[A-Za-z\\d]{12}!${dotted(20)}` }, // Salesforce: https://developer.salesforce.com/docs/atlas.en-us.api_rest.meta/api_rest/quickstart_oauth.htm
  { marks: "sl.u. sl.", body: urlSafe(100) }, // Dropbox: https://developers.dropbox.com/oauth-guide
  { marks: "sk.eyJ tk.eyJ", body: dotted(20) }, // Mapbox: https://docs.mapbox.com/api/accounts/tokens/
  { marks: "p8e-", body: urlSafe(32) }, // Adobe: https://developer.adobe.com/developer-console/docs/guides/authentication/
];
