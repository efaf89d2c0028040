import type { ConversationEvent, Edit } from "@whytrail/coding-agents";

/** One turn's edits, with the talk that led to them and the report that followed. */
export interface Piece {
  events: ConversationEvent[];
  edits: Edit[];
  /** Whether it goes on from the piece before, after a commit and with no word from the person. */
  continues: boolean;
}

/** Free text from longer before the edits is likely to be about something else. Plans and choices are kept. */
const LEADING_TURNS = 2;

/** Cuts a conversation at each prompt and commit that follows edits. Talk after the last piece is left out. */
export function splitIntoPieces(
  events: readonly ConversationEvent[],
  isWork: (edit: Edit) => boolean,
): Piece[] {
  const pieces: Piece[] = [];
  let leading: ConversationEvent[][] = [];
  let followsPiece = false;
  for (const turn of splitIntoTurns(events)) {
    const edits = turn.filter((event): event is Edit => event.kind === "edit" && isWork(event));
    const continues: boolean = followsPiece && turn[0]?.kind !== "prompted";
    if (edits.length > 0) {
      const earlier = leading
        .slice(0, -LEADING_TURNS)
        .flat()
        .filter(({ kind }) => kind !== "said");
      pieces.push({
        events: [...earlier, ...leading.slice(-LEADING_TURNS).flat(), ...turn],
        edits,
        continues,
      });
      leading = [];
    } else if (continues && !turn.some(({ kind }) => kind === "plan" || kind === "choice")) {
      for (const event of turn) pieces.at(-1)?.events.push(event);
    } else if (turn.at(-1)?.kind === "committed") leading = [];
    // What follows a commit in its turn reports on that commit, and leads to nothing.
    else if (turn[0]?.kind !== "prompted" && turn[0] !== events[0])
      leading.push(turn.filter(({ kind }) => kind !== "said"));
    else leading.push(turn);
    followsPiece = edits.length > 0 || continues;
  }
  return pieces;
}

/** A turn starts with a prompt, or after a commit. */
function splitIntoTurns(events: readonly ConversationEvent[]): ConversationEvent[][] {
  const turns: ConversationEvent[][] = [];
  for (const [at, event] of events.entries()) {
    if (at === 0 || event.kind === "prompted" || events[at - 1]?.kind === "committed") turns.push([]);
    turns.at(-1)?.push(event);
  }
  return turns;
}
