/** A command for a POSIX shell, in which each word stays one word of plain text. */
export function shellLine(words: (string | number)[]): string {
  return words.map((word) => shellWord(String(word))).join(' ');
}

function shellWord(word: string): string {
  return /^[\w./-][\w./=-]*$/.test(word) ? word : shellQuoted(word);
}

export function shellQuoted(word: string): string {
  // A terminal would not show control characters as they are, so they are spelled out as bytes.
  return `'${word.replaceAll("'", `'\\''`)}'`.replace(
    /[\p{Cc}\p{Cf}]+/gu,
    (hidden) => `'$'${encodeURIComponent(hidden).replaceAll('%', '\\x')}''`,
  );
}

/**
 * A command for both cmd and PowerShell. Undefined where a word has a sign that they quote differently, or that cmd
 * would read once more on its way through skein.cmd.
 */
export function windowsLine(words: string[]): string | undefined {
  if (words.some((word) => /["“”„$`%!^&|<>\p{Cc}\p{Cf}]|\\$|^$/u.test(word))) return undefined;
  return words.map((word) => (/^(?:--)?\w[\w.:\\/-]*$/.test(word) ? word : `"${word}"`)).join(' ');
}
