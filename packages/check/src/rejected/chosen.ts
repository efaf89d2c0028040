const TURNED_DOWN = [
  /^(?:abandon|reject|revert|drop|remov|avoid|ban|tried|no\b)\w*: [^;]*/gi,
  /\b(?:replac\w+|swap\w*)\b.*?(?= (?:with|by|for) |$)/gi,
  /(?<=\b(?:mov|migrat|switch|chang|port|away)\w* (?:\S+ ){0,3})(?:from|off)\b.*?(?= to |[,;:]|$)/gi,
  /(?<=^\S+ |\b(?:use|prefer|cho+se|pick|keep) (?:\S+ ){1,3})over\b[^,;:]*|(?<=\bprefer (?:\S+ ){1,3})to\b[^,;:]*/gi,
  /\b(?:instead of|rather than|in place of|without|not|no|never|don't|won't|against|avoid\w*|drop\w*|remov\w+|ditch\w*|stop\w*|ban\w*|forbid\w*|reject\w*|abandon\w*|retir\w+|rid of|revert\w*|tried|skip\w*)\b.*?(?=[,;:]| (?:in favou?r of|and use|and keep|but) |$)/gi,
  /\S+(?= (?:->|→)|-free\b| out\b| (?:is|was|stays) (?:out|rejected|banned|dropped|removed|not)\b| ?(?:替?换[成为]|改[成为用]|迁移?到))/gi,
  /(?:而不是|而非|不再?[使采引]?[用入]|不要|弃用|放弃|去掉|移除|禁[止用]|避免|替代|代替|取代|替换掉)[^，,；;]*/g,
];

/** A title without what it turns down: of "Use Day.js instead of Moment", "Use Day.js". */
export const chosenPart = (title: string): string =>
  TURNED_DOWN.reduce((rest, pattern) => rest.replace(pattern, " "), title.slice(0, 300));
