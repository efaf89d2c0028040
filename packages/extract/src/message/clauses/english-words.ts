// Word lists, since one pattern with all of them takes longer to compile than a message takes to read.
const LISTS = {
  /** Verbs for what an author does to code. */
  edit:
    "add adjust adopt amend apply bump clarify clean cleanup consolidate convert correct create define delete " +
    "deprecate disable ditch document downgrade drop edit enable enhance ensure expand expose extend extract " +
    "finish fix format implement improve include initialize inline integrate introduce make merge migrate modify " +
    "move pin polish port put refactor reformat regenerate remove rename reorder reorganize replace restore " +
    "restructure revert revise reword rework rewrite simplify split swap switch tidy tweak unify unpin update " +
    "upgrade use wire address change rebase rip rm go stay stick",
  /** Verbs for what an author has the code do. Many are nouns too. */
  act:
    "accept allow ask assert await batch build bundle cache call cap catch check choose clear close compare " +
    "compress compute copy cover debounce declare default defer detect display emit escape exclude export fall " +
    "fetch filter flush force generate give guard handle hash hide hold ignore import increase decrease install " +
    "keep leave let limit link list load lock log look lower mark mock mount normalize open override parse pass " +
    "pick poll prefer print prune publish queue raise read register reject release rely render report require " +
    "preserve respect reset resolve retry return reuse run sanitize save send serve set ship show skip sort start stop store " +
    "stream strip support sync take test throttle throw treat trim try turn validate verify wait warn wrap write",
  /** Verbs for what goes wrong. They need no object. */
  fault:
    "break fail crash leak hang choke die panic segfault deadlock freeze stall flake flicker overflow race " +
    "collide conflict complain expire drift lag suck hurt confuse corrupt clobber swallow truncate mangle " +
    "exceed lack lose miss refuse forbid ban kill eat hammer starve bloat blow bite spam flood oom regress " +
    "misbehave disappear vanish explode struggle clash spike time-out drain waste thrash trip disagree differ vary diverge wreck overfit block",
  /** Other verbs that say how things are. */
  state:
    "need want expect assume cost matter exist depend cause mean seem get become happen grow change say insist " +
    "demand mandate prohibit charge mutate modify overwrite round share come work know think find hate " +
    "like prefer hit reach pull consume produce trigger slow end land live forget see pay tell do have own " +
    "offer provide enforce recommend flag sound feel fit belong arrive fire fill pile rotate recycle go",
  /** Verbs that tell how a feature works. */
  describes:
    "show display list contain include appear live open accept return use support provide render run store " +
    "read write load link consist cover expose send call look sit go work follow default",
  /** With no subject, in the third person, these name a gain: "saves a query". */
  gain:
    "avoid prevent save reduce cut shave speed halve keep make let help stop eliminate unblock silence protect " +
    "match catch spare ensure guarantee lower shrink simplify improve mean give solve free get allow fix " +
    "restore preserve maintain mitigate",
  auxiliary:
    "is are was were has have had does did can cannot could will would must should may might " +
    "isnt arent wasnt werent doesnt dont didnt cant wont couldnt wouldnt shouldnt hasnt havent",
  /** Past tenses without -ed. */
  past:
    "broke took kept got went made lost ran bit said gave ate blew hung froze grew threw came became found " +
    "felt told sent meant left fell forgot saw knew thought wrote held led caught hid stole hit cost began",
  pronoun:
    "it they we i you he she nobody noone everyone everybody someone somebody nothing everything people " +
    "there this that these those",
  determiner:
    "the a an our their its my your his her every each all any some no both this these those it them us me " +
    "too half twice everything nothing",
  preposition:
    "of in on at to for from with by as into over under per via and or but than about after before since " +
    "between across through during without within vs & +",
  subordinator: "when whenever if unless that which where whether while until once why how what who",
  filler:
    "also and then so but plus just simply now instead finally please additionally temporarily always only " +
    "let's lets actually explicitly properly correctly again however apparently sadly unfortunately still re",
  /** Plurals that are nouns far more often than verbs. */
  plural:
    "settings users orders tests docs options files items results details errors types notes links logs " +
    "events requests routes pages reports changes stats metrics analytics utils assets styles hooks jobs " +
    "messages comments accounts payments products permissions notifications alerts keys values names tags " +
    "sales news series status windows ios macos aws redis postgres kubernetes js css https dns tls cors " +
    "always perhaps plus versus its this his as us yes deps dependencies examples plugins modules params args flags triggers blocks costs charges shares hits likes",
  /** What is improved or reduced when that is the point of a change. */
  measure:
    "performance perf speed size latency memory load time readability noise cost costs startup overhead",
  /** A verdict, even with no verb. */
  verdict:
    "faster slower simpler cheaper safer smaller lighter easier cleaner clearer quicker nicer leaner heavier " +
    "harder worse overkill unmaintained abandoned deprecated obsolete unused unneeded unnecessary redundant " +
    "pointless useless flaky buggy unreliable unstable insecure unsafe vulnerable confusing misleading noisy " +
    "expensive wasteful eol racy fragile brittle unsupported incompatible annoying bloated archived " +
    "unreadable inaccurate risky clunky sluggish laggy janky error-prone costly superseded discontinued",
  /** A verdict that may also only describe a thing, as in "slow query log". */
  quality:
    "slow broken stale dead wrong bad huge heavy outdated missing duplicate invalid incorrect ugly painful " +
    "catastrophic better fewer less enough fine impossible hard down full gone tiny large big empty null different random",
} as const;

export type WordList = keyof typeof LISTS;

const sets = new Map<WordList, Set<string>>();

export function isIn(list: WordList, word: string | undefined): boolean {
  if (word === undefined) return false;
  let set = sets.get(list);
  if (!set) {
    set = new Set(LISTS[list].split(" "));
    sets.set(list, set);
  }
  return set.has(word);
}

function isInAny(lists: WordList[], word: string): boolean {
  for (const list of lists) if (isIn(list, word)) return true;
  return false;
}

const withEnding = (word: string, from: string, to: string): string =>
  word.endsWith(from) ? word.slice(0, -from.length) + to : word;

export type VerbForm = "base" | "s" | "ed" | "ing";

/** Which form of a verb of these lists a word is, if any. */
export function verbForm(word: string | undefined, ...lists: WordList[]): VerbForm | undefined {
  if (!word) return undefined;
  if (isInAny(lists, word)) return "base";
  const form = word.endsWith("s") ? "s" : word.endsWith("ed") ? "ed" : word.endsWith("ing") && "ing";
  if (!form) return undefined;
  const stem = word.slice(0, -form.length);
  const stems =
    form === "s"
      ? [stem, withEnding(stem, "e", ""), withEnding(stem, "ie", "y")]
      : [
          stem,
          `${stem}e`,
          stem.at(-1) === stem.at(-2) ? stem.slice(0, -1) : stem,
          withEnding(stem, "i", "y"),
        ];
  return stems.some((one) => isInAny(lists, one)) ? form : undefined;
}
