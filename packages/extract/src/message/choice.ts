// Word lists, since one pattern with all of them takes longer to compile than the rest of a message to read.
const VERBS =
  "use keep store switch move make pass call return read write add check run set let teach do put rely take " +
  "choose pick prefer go introduce change convert replace allow build create define declare send report print " +
  "show emit throw raise die compute parse load cache retry poll queue stream skip treat handle look ask " +
  "allocate initialize copy reuse drop remove delete update rewrite refactor implement adopt apply give provide " +
  "accept reject compare iterate wrap split sort hash save fetch import export expose require wait test mark leave";
const FILLERS = "so now instead just simply also then always and let's let us we i will can";
const CHOICE_PHRASE =
  /\b(?:chose|decided|picked|opted|went with|switched|moved|kept|now uses?)\b|^(?:used|fix (?:this|it|that) by)\b|改用|改为|改成|采用|选择|选用|使用|换成/;

const isIn = (list: string, word: string | undefined): boolean => ` ${list} `.includes(` ${word} `);

/** Whether a sentence tells what its author does: a clause in the imperative, or "we chose…". */
export function statesChoice(sentence: string): boolean {
  const text = sentence.toLowerCase();
  return CHOICE_PHRASE.test(text) || text.split(", ").some(isImperative);
}

function isImperative(clause: string): boolean {
  const words = clause.trim().split(" ");
  const at = words.findIndex((word) => !isIn(FILLERS, word));
  if (at < 0) return words.includes("let");
  return (isIn(VERBS, words[at]) || words[0] === "let") && !isIn("is was of", words[at + 1]);
}
