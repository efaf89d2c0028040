export const LAYERS = ["backend", "frontend", "fullstack"] as const;
export const SIDES = ["backend", "frontend"] as const;
export const ROUND_KINDS = ["propose", "challenge", "respond"] as const;
export const DEFAULT_ROUNDS = 3;
export const MAX_DEBATE_ROUNDS = 10;
export const ROUNDS_RULE = `The number of rounds must be a whole number from 1 to ${MAX_DEBATE_ROUNDS}.`;

export type DebateLayer = (typeof LAYERS)[number];
export type PlanSide = (typeof SIDES)[number];
export type RoundKind = (typeof ROUND_KINDS)[number];

export interface DebateOptions {
  /** From 1 to 10. The default is 3. */
  maxRounds?: number | undefined;
  /** The default is `backend`. */
  layer?: DebateLayer | undefined;
  /** Agents by name. In a fullstack debate the first speaks for the backend, the second for the frontend. */
  architect?: string | undefined;
  adversary?: string | undefined;
}

export interface Voice {
  role: "architect" | "adversary";
  /** Whose plan is proposed, challenged or defended. */
  side: PlanSide;
  agent: string;
}

export interface PlannedRound {
  /** From 1. */
  round: number;
  kind: RoundKind;
  /** Who speaks in this round. They speak in parallel. */
  voices: Voice[];
}

/** The rounds of a debate that runs to its cap, and who speaks in each. Throws a RangeError for bad input. */
export function debateStateMachine(topic: string, options: DebateOptions = {}): PlannedRound[] {
  const { maxRounds = DEFAULT_ROUNDS, layer = "backend" } = options;
  if (typeof topic !== "string" || !topic.trim()) throw new RangeError("Give a topic to debate.");
  if (!LAYERS.includes(layer)) throw new RangeError(`The layer must be one of: ${LAYERS.join(", ")}.`);
  if (!Number.isInteger(maxRounds) || maxRounds < 1 || maxRounds > MAX_DEBATE_ROUNDS)
    throw new RangeError(ROUNDS_RULE);
  const usual = usualAgents(layer);
  const { architect = usual[0], adversary = usual[1] } = options;
  const sides = layer === "fullstack" ? SIDES : [layer];
  return Array.from({ length: maxRounds }, (_, at) => {
    const kind = kindOfRound(at + 1);
    const voices = sides.map((side, nth): Voice => {
      const [author, critic] = nth === 0 ? [architect, adversary] : [adversary, architect];
      return kind === "challenge"
        ? { role: "adversary", side, agent: critic }
        : { role: "architect", side, agent: author };
    });
    return { round: at + 1, kind, voices };
  });
}

/** The architect and the adversary that a layer has unless others are named. */
export const usualAgents = (layer: DebateLayer): [string, string] =>
  layer === "frontend" ? ["gemini", "codex"] : ["codex", "gemini"];

export function kindOfRound(round: number): RoundKind {
  return ROUND_KINDS[(round - 1) % ROUND_KINDS.length] ?? "propose";
}
