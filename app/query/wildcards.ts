// A term is a folded word. In it `*` stands for any letters and `?` for one; a final `~` allows one slip of spelling.

export function isLiteral(term: string): boolean {
  return !/[*?~]/.test(term);
}

/** What every word that fits the term begins with. */
export function prefixOf(term: string): string {
  return term.endsWith('~') ? '' : term.split(/[*?]/, 1)[0];
}

/** Whether the term is a prefix and a star, as most wildcards are. */
export function isPrefix(term: string): boolean {
  return term === `${prefixOf(term)}*`;
}

export function matcherOf(term: string): (word: string) => boolean {
  if (isLiteral(term)) return (word) => word === term;
  if (term.endsWith('~')) {
    const meant = term.slice(0, -1);
    const [first, last] = [meant.charCodeAt(0), meant.charCodeAt(meant.length - 1)];
    // One slip cannot change both ends of a word of three letters or more, which rules most words out at once.
    return (word) =>
      (meant.length < 3 || word.charCodeAt(0) === first || word.charCodeAt(word.length - 1) === last) &&
      withinOneSlip(meant, word);
  }
  const [first, ...middle] = term
    .split('*')
    .map((piece) => piece.replace(/[$()+.[\\\]^{|}]/g, '\\$&').replaceAll('?', '.'));
  const last = middle.pop();
  // A lookahead is never backtracked into, so that many stars cost no more than one.
  const earliest = middle.map((piece, at) => `(?=(.*?${piece}))\\${at + 1}`).join('');
  const pattern = new RegExp(`^${first}${earliest}${last === undefined ? '' : `.*${last}`}$`, 'u');
  return (word) => pattern.test(word);
}

/** A letter added, left out, changed, or swapped with the next. */
function withinOneSlip(first: string, second: string): boolean {
  if (Math.abs(first.length - second.length) > 1) return false;
  let [start, firstEnd, secondEnd] = [0, first.length, second.length];
  while (start < firstEnd && first[start] === second[start]) start++;
  while (firstEnd > start && secondEnd > start && first[firstEnd - 1] === second[secondEnd - 1]) {
    firstEnd--;
    secondEnd--;
  }
  if (firstEnd - start <= 1 && secondEnd - start <= 1) return true;
  return (
    firstEnd === start + 2 &&
    secondEnd === start + 2 &&
    first[start] === second[start + 1] &&
    first[start + 1] === second[start]
  );
}
