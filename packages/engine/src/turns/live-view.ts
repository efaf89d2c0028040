import type { AgentEvent } from "@whytrail/agents";
import type { Redactor } from "@whytrail/redact";
import type { CallActivity } from "../storage/schema.ts";
import type { RunJournal } from "../worker/journal.ts";

const REFRESH_MS = 150;
/** Each refresh redacts the text from its start, so the live view stops updating past this length. */
const READ_CHARACTERS = 64 * 1024;
const SHOWN_CHARACTERS = 4000;

export interface LiveCall {
  onEvent(event: AgentEvent): void;
  end(): void;
}

/** Shows a call in the run's state while it lasts. Only whole lines are shown: half a secret is not recognised. */
export function showCall(
  journal: RunJournal,
  redactor: Redactor,
  call: Pick<CallActivity, "name" | "agent" | "step" | "failures">,
): LiveCall {
  const since = new Date().toISOString();
  let said = "";
  let tool: string | undefined;
  let timer: NodeJS.Timeout | undefined;
  const others = (): CallActivity[] => journal.state.active.filter(({ name }) => name !== call.name);
  const refresh = (): void => {
    timer = undefined;
    const lines = said.slice(0, said.lastIndexOf("\n", READ_CHARACTERS) + 1);
    const text = redactor.text(lines).slice(-SHOWN_CHARACTERS);
    const activity = { ...call, since, text, tool: tool && redactor.text(tool).slice(0, 200) };
    journal.update({ active: [...others(), activity].sort((a, b) => (a.name < b.name ? -1 : 1)) });
  };
  refresh();
  return {
    onEvent(event) {
      if (event.type === "tool") tool = `${event.name} ${event.detail}`.trim();
      else if (said.length < READ_CHARACTERS) said += event.text;
      timer ??= setTimeout(refresh, REFRESH_MS);
    },
    end() {
      clearTimeout(timer);
      journal.update({ active: others() });
    },
  };
}
