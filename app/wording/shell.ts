/** A command for a POSIX shell, in which each word stays one word of plain text. */
export function shellLine(words: (string | number)[]): string {
  return words.map((word) => shellWord(String(word))).join(' ');
}

function shellWord(word: string): string {
  if (/^[\w./-][\w./=-]*$/.test(word)) return word;
  // A terminal would not show control characters as they are, so they are spelled out as bytes.
  return `'${word.replaceAll("'", `'\\''`)}'`.replace(
    /[\p{Cc}\p{Cf}]+/gu,
    (hidden) => `'$'${encodeURIComponent(hidden).replaceAll('%', '\\x')}''`,
  );
}
