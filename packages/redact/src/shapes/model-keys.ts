import { alnum, hex, type KeyFormat, urlSafe } from "./key-format.ts";

/** Model providers and the services around them. */
// biome-ignore format: a row each
export const modelKeys = (): KeyFormat[] => [
  { marks: "sk-", body: urlSafe(20) }, // OpenAI, Anthropic, DeepSeek, Qwen, Moonshot, OpenRouter: https://platform.openai.com/docs/api-reference/authentication
  { marks: "sess-", body: alnum(40) }, // OpenAI session: https://platform.openai.com/docs/api-reference/authentication
  { marks: "hf_ api_org_", body: alnum(30) }, // Hugging Face: https://huggingface.co/docs/hub/security-tokens
  { marks: "gsk_", body: alnum(32) }, // Groq: https://console.groq.com/docs/quickstart
  { marks: "xai-", body: alnum(40) }, // xAI: https://docs.x.ai/docs/tutorial
  { marks: "pplx-", body: alnum(40) }, // Perplexity: https://docs.perplexity.ai/guides/getting-started
  { marks: "r8_", body: alnum(30) }, // Replicate: https://replicate.com/docs/topics/security/api-tokens
  { marks: "csk-", body: alnum(40) }, // Cerebras: https://inference-docs.cerebras.ai/api-reference/authentication
  { marks: "fw_", body: alnum(22) }, // Fireworks: https://docs.fireworks.ai/api-reference/introduction
  { marks: "tgp_v1_", body: urlSafe(36) }, // Together: https://docs.together.ai/docs/quickstart
  { marks: "nvapi-", body: urlSafe(40) }, // NVIDIA: https://docs.nvidia.com/ngc/latest/ngc-user-guide.html
  { marks: "esecret_", body: alnum(20) }, // Anyscale: https://docs.anyscale.com/
  { marks: "pa-", body: "[\\w-]{43}(?![\\w-])" }, // Voyage: https://docs.voyageai.com/docs/api-key-and-installation
  { marks: "jina_", body: urlSafe(50) }, // Jina: https://jina.ai/api-dashboard/
  { marks: "pcsk_", body: urlSafe(40) }, // Pinecone: https://docs.pinecone.io/guides/projects/manage-api-keys
  { marks: "lsv2_pt_ lsv2_sk_ ls__", body: urlSafe(30) }, // LangSmith: https://docs.smith.langchain.com/administration/concepts
  { marks: "llx-", body: alnum(40) }, // LlamaCloud: https://docs.cloud.llamaindex.ai/api_key
  { marks: "tvly-", body: urlSafe(24) }, // Tavily: https://docs.tavily.com/documentation/quickstart
  { marks: "fc-", body: hex(32) }, // Firecrawl: https://docs.firecrawl.dev/api-reference/introduction
  { marks: "wandb_v1_", body: urlSafe(40) }, // Weights & Biases: https://docs.wandb.ai/quickstart/
  { marks: "rpa_", body: alnum(40) }, // RunPod: https://docs.runpod.io/get-started/api-keys
  { marks: ".", head: "[a-f\\d]{32}", body: "[A-Za-z\\d]{16}(?![\\w.-]\\w)" }, // Zhipu: https://open.bigmodel.cn/dev/api/http-call/http-auth
];
