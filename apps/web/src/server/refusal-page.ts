import type { Refusal } from "./access.ts";

export const REFUSALS: Record<Refusal, { status: number; title: string; advice: string }> = {
  "signed-out": {
    status: 401,
    title: "This browser is not signed in",
    advice: "Run `whytrail dashboard` in your repository and open the link that it prints.",
  },
  "foreign-host": {
    status: 403,
    title: "This address is not allowed",
    advice: "The dashboard answers on 127.0.0.1 and localhost only.",
  },
  "foreign-origin": {
    status: 403,
    title: "This change did not come from the dashboard",
    advice: "Changes are accepted from the dashboard's own pages only.",
  },
};

export function refusalText(refusal: Refusal): string {
  return `${REFUSALS[refusal].title}. ${REFUSALS[refusal].advice}`;
}

/** Stands alone, because the app's styles are behind the cookie too. */
export function refusalPage(refusal: Refusal, nonce: string): string {
  const { title, advice } = REFUSALS[refusal];
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · whytrail</title>
<style nonce="${nonce}">
:root { color-scheme: light dark; font: 15px/1.6 system-ui, sans-serif }
main { max-width: 30rem; margin: 28vh auto 0; padding: 0 1.5rem }
h1 { font-size: 1.25rem; font-weight: 600; margin: 0 }
code { background: #8882; border-radius: 5px; padding: 2px 6px; white-space: nowrap }
</style>
<main><h1>${title}</h1><p>${advice.replace(/`(.+?)`/g, "<code>$1</code>")}</p></main></html>
`;
}
