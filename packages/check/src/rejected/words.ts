function wordList(words: string): (word: string) => boolean {
  let padded: string | undefined;
  return (word) => {
    padded ??= ` ${words.replace(/\s+/g, " ")} `;
    return padded.includes(` ${word} `);
  };
}

/** Stands around a name and says nothing: "just using the X library". */
export const isFiller =
  wordList(`a an the our own its their some any just only also still plain raw full whole real
  use using used add adding adopt adopting introduce introducing install installing import importing call calling run
  running keep keeping stay staying switch switching move moving migrate migrating go going pull pulling bring bringing
  rely relying depend depending deploy deploying separate dedicated external managed hosted standard native builtin
  stdlib new existing directly everywhere here now again itself either both etc apache amazon aws google
  library lib package module crate gem dependency framework npm pip function method macro api tool`);

/** Beside one of these, even an everyday word is a name: "the random module". */
export const marksName = wordList("library lib package module crate gem npm stdlib");

const isListed =
  wordList(`access action adapter agent alias all app application approach archive argument array assert
  assign async attribute auth authentication await backend background backoff base batch big binary block blob body boolean
  branch browser buffer build bundle bus byte cache callback case central change channel check child chunk class cli client
  clock clone closure cloud cluster code collection color column command comment commit common compat compression concat
  concurrency condition config configuration connection console const constant constructor container content context
  cookie copy core count counter cron crypto current cursor custom cwd daemon data database date db debounce debug decoder
  decorator deep default delay delete dict diff direct directory disk doc document domain download driver dynamic eager email
  empty encoder end engine entry enum env environment error event exception exit export extension factory fallback feature
  field file filesystem filter first fixed fixture flag flat float folder for fork form format frontend future gateway
  generator generic get glob global graph group handler hash hashing header heap helper hook host html http https id image
  index inheritance inline input instance int integer interface internal interval item iterator job join js json key
  large last latest layer lazy level limit line link list listener load loader local lock log logger logging long lookup loop main
  manual many map mask match math memory merge message meta middleware migration mock mode model monolith more multi
  multiple name namespace nested net network no node none not nothing notification null number object offset old one
  open operator option order os other output page parallel param parameter parse parser password patch path pattern per
  pipe pipeline platform plugin pointer poll pool port post prefix print process promise property protocol prototype
  proxy pub pull push python query queue random range rate read reader ready record recursion redirect reference regex registry
  reload remote replica resolve resource response rest result retry return rewrite root round route router row rule runtime
  rust scheduler schema script search secret select self send server service session set setting setup shared shell
  short side signal simple single singleton size sleep slice small snapshot socket soft sort source split sql stack state
  static status step storage store stream string struct style sub symbol sync system table tag task temp template test
  text third thread throttle throw time timeout timer timestamp token transaction tree trigger try tuple two type
  undefined unicode unknown update upload url user util utility validation validator value variable vendor version view
  wait watch watcher web webhook window worker workflow wrapper write writer`);

/** A word of programmers' English. A package may have this name too, but an option that says it rarely means that. */
export const isEveryday = (word: string): boolean =>
  [word, word.replace(/s$/, ""), word.replace(/es$/, ""), word.replace(/ies$/, "y")].some(isListed) ||
  /^[a-z]{3,}(?:ing|ed|ly)$/.test(word);

/** A famous package and a common word. It is the package when it stands alone or has a capital. */
export const isAlsoWord =
  wordList(`request requests moment express click got black rocket gin echo fiber rich next nest
  underscore passport bull sharp motor arrow chalk commander tornado bottle falcon hyper warp tower tide sled
  tracing emotion elastic rabbit apollo react angular prettier cobra sentry consul torch drizzle pillow lit solid
  bootstrap parcel poetry channels alpine marked plotly colly spring`);
