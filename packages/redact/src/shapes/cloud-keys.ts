import { alnum, base64, dotted, hex, type KeyFormat, UUID, urlSafe } from "./key-format.ts";

/** Clouds, hosting, databases, secret stores and monitoring. */
// biome-ignore format: a row each
export const cloudKeys = (): KeyFormat[] => [
  { marks: "AKIA ASIA ABIA ACCA", body: "[A-Z\\d]{16}(?![A-Za-z\\d])" }, // AWS access key: https://docs.aws.amazon.com/IAM/latest/UserGuide/reference_identifiers.html
  { marks: "IQoJb3JpZ2lu FwoGZXIvYXdz FQoGZXIvYXdz FQoDYXdz", body: base64(40) }, // AWS session token: https://docs.aws.amazon.com/STS/latest/APIReference/API_Credentials.html
  { marks: "ABSK bedrock-api-key-", body: base64(40) }, // Amazon Bedrock: https://docs.aws.amazon.com/bedrock/latest/userguide/api-keys.html
  { marks: "amzn.mws.", body: UUID }, // Amazon MWS: https://developer-docs.amazon.com/sp-api/
  { marks: "AIza", body: urlSafe(30) }, // Google API key: https://cloud.google.com/docs/authentication/api-keys
  { marks: "ya29. ya29.c. GOCSPX- 1//0 4/0A AQ.Ab", body: dotted(24) }, // Google OAuth: https://developers.google.com/identity/protocols/oauth2
  { marks: ":APA91b", head: "[\\w-]{11,22}", body: urlSafe(60) }, // Firebase Cloud Messaging: https://firebase.google.com/docs/cloud-messaging/auth-server
  { marks: "Q~", head: "[\\w~.-]{3}\\d", body: "[\\w~.-]{30,36}[\\w~-]" }, // Microsoft Entra secret: https://learn.microsoft.com/purview/sit-defn-azure-ad-client-secret
  { marks: "JQQJ9 +ASt +ACR +ABa +ASb +AEh +ARm ACDb AzCa AzFu AzSe AZDO", head: "[\\w+/-]{33,76}", body: "[\\w+/-]{4,32}(?![\\w+/-])={0,2}" }, // Azure key: https://github.com/microsoft/security-utilities
  { marks: "LTAI STS.N", body: alnum(12) }, // Alibaba Cloud: https://www.alibabacloud.com/help/en/ram/user-guide/create-an-accesskey-pair
  { marks: "AKID IKID", body: alnum(28) }, // Tencent Cloud: https://www.tencentcloud.com/document/product/598/34228
  { marks: "AKLT AKTP", body: urlSafe(18) }, // Volcengine and Kingsoft: https://www.volcengine.com/docs/6291/65568
  { marks: "bce-v3/ALTAK- ALTAK", body: base64(18) }, // Baidu AI Cloud: https://cloud.baidu.com/doc/Reference/s/9jwvz2egb
  { marks: "JDC_", body: alnum(25) }, // JD Cloud: https://docs.jdcloud.com/cn/account-management/accesskey-management
  { marks: "AQVN y0_ YCAJE", body: urlSafe(20) }, // Yandex Cloud: https://yandex.cloud/en/docs/iam/concepts/authorization/api-key
  { marks: "dop_v1_ doo_v1_ dor_v1_", body: hex(40) }, // DigitalOcean: https://docs.digitalocean.com/reference/api/create-personal-access-token/
  { marks: "cfk_ cfut_ cfat_", body: alnum(40) }, // Cloudflare: https://developers.cloudflare.com/fundamentals/api/get-started/create-token/
  { marks: "v1.0-", body: `[a-f\\d]{24}-${hex(100)}` }, // Cloudflare origin CA: https://developers.cloudflare.com/fundamentals/api/get-started/ca-keys/
  { marks: "HRKU-", body: urlSafe(30) }, // Heroku: https://devcenter.heroku.com/articles/oauth
  { marks: "fo1_ fm1a_ fm1r_ fm2_", body: base64(40) }, // Fly.io: https://fly.io/docs/security/tokens/
  { marks: "nfp_ nfc_ nfo_ nfu_ nfb_", body: alnum(30) }, // Netlify: https://docs.netlify.com/api/get-started/
  { marks: "vcp_ vci_ vca_ vcr_ vck_ vercel_blob_rw_", body: urlSafe(24) }, // Vercel: https://vercel.com/docs/rest-api
  { marks: "rnd_", body: alnum(24) }, // Render: https://render.com/docs/api
  { marks: "sbp_ sb_secret_", body: urlSafe(24) }, // Supabase: https://supabase.com/docs/guides/api/api-keys
  { marks: "pscale_tkn_ pscale_pw_ pscale_oauth_", body: dotted(24) }, // PlanetScale: https://planetscale.com/docs/api/service-tokens
  { marks: "napi_ npg_", body: alnum(12) }, // Neon: https://neon.com/docs/manage/api-keys
  { marks: "AVNS_", body: urlSafe(16) }, // Aiven: https://aiven.io/docs/platform/howto/create_new_service_user
  { marks: "dapi dose", body: `${hex(32)}(?:-\\d)?` }, // Databricks: https://docs.databricks.com/aws/en/dev-tools/auth/pat
  { marks: "hvs. hvb. hvr.", body: urlSafe(20) }, // HashiCorp Vault: https://developer.hashicorp.com/vault/docs/concepts/tokens
  { marks: ".atlasv1.", head: "[A-Za-z\\d]{14}", body: urlSafe(40) }, // HCP Terraform: https://developer.hashicorp.com/terraform/cloud-docs/users-teams-organizations/api-tokens
  { marks: "pul-", body: hex(40) }, // Pulumi: https://www.pulumi.com/docs/pulumi-cloud/access-management/access-tokens/
  { marks: "dp.pt. dp.st. dp.sa. dp.ct. dp.scim. dp.audit.", body: `(?:[\\w-]{1,35}\\.)?${alnum(36)}` }, // Doppler: https://docs.doppler.com/reference/auth-token-formats
  { marks: "ops_eyJ", body: base64(40) }, // 1Password service account: https://developer.1password.com/docs/service-accounts/security/
  { marks: "A3-", body: "[A-Z\\d]{6}(?:-[A-Z\\d]{5,11}){4,5}" }, // 1Password secret key: https://support.1password.com/secret-key-security/
  { marks: "AGE-SECRET-KEY-1", body: alnum(50) }, // age: https://age-encryption.org/v1
  { marks: "tskey-", body: urlSafe(20) }, // Tailscale: https://tailscale.com/kb/1277/key-prefixes
  { marks: "sha256~", body: urlSafe(40) }, // OpenShift: https://docs.redhat.com/en/documentation/openshift_container_platform/
  { marks: "SWMTKN- SWMKEY-", body: base64(40) }, // Docker Swarm: https://docs.docker.com/reference/cli/docker/swarm/join-token/
  { marks: "glc_ glsa_ eyJrIjoi", body: base64(32) }, // Grafana: https://grafana.com/docs/grafana/latest/administration/service-accounts/
  { marks: "sntrys_ sntryu_ sntrya_ sntryi_", body: `${base64(40)}(?:_[\\w+/]+)?` }, // Sentry: https://docs.sentry.io/account/auth-tokens/
  { marks: "NRAK- NRAA- NRII- NRIQ- NRRA-", body: urlSafe(24) }, // New Relic: https://docs.newrelic.com/docs/apis/intro-apis/new-relic-api-keys/
  { marks: "NRAL", head: "[A-Za-z\\d]{36}", body: "\\b" }, // New Relic licence: https://docs.newrelic.com/docs/apis/intro-apis/new-relic-api-keys/
  { marks: "dt0c01. dt0s01. dt0s02. dt0s16.", body: dotted(8) }, // Dynatrace: https://docs.dynatrace.com/docs/dynatrace-api/basics/dynatrace-api-authentication
  { marks: "phx_ phs_", body: alnum(32) }, // PostHog: https://posthog.com/docs/api
  { marks: "eyJ", body: dotted(8) }, // JSON Web Token: https://www.rfc-editor.org/rfc/rfc7519
  { marks: "v2.local. v3.local. v4.local. v2.public. v4.public.", body: dotted(40) }, // PASETO: https://github.com/paseto-standard/paseto-spec
  { marks: "LS0tLS1CRUdJTiBSU0EgUFJJVkFURS LS0tLS1CRUdJTiBQUklWQVRF LS0tLS1CRUdJTiBFQyBQUklWQVRF LS0tLS1CRUdJTiBPUEVOU1NIIFBSSVZBVE b3BlbnNzaC1rZXktdjE", body: base64(20) }, // Private key in base64: https://www.rfc-editor.org/rfc/rfc7468
  { marks: "MII", body: `[A-Za-z\\d+/]{2}[AQgw]IBA(?:DANBgkqhkiG|AKC|AKB)${base64(20)}` }, // RSA key without armour: https://www.rfc-editor.org/rfc/rfc5958
];
