/**
 * Pipermail writes `user at host (Name)`. Some archives also swap letters, in these spellings:
 *
 *   `@ending from`  a s . → @        `@end|ng |rom`  a s . → @, and i l f → |
 *   `m@ili@g off`   a s n . → @      `m@iii@g oii`   a s n . → @, and l f → i
 *
 * A masked address keeps `*` for one of `a s n .` and `|` for one of `i l f`.
 */
const OBFUSCATED =
  /^(\S+) (at|@ending from|@end\|ng \|rom|m@ili@g off|m@iii@g oii) ([^\s<>]+)(?:\s+\((.*)\))?$/;

export function readPipermailSender(value: string): { address: string; name: string } | undefined {
  const match = OBFUSCATED.exec(value);
  if (!match) return undefined;
  const [, user, link, host, comment = ''] = match;
  if (link === 'at' && !host.includes('.')) return undefined;
  const mark = (part: string): string => {
    const marked = part.toLowerCase().replaceAll('@', '*');
    return link === 'm@iii@g oii' ? marked.replaceAll('i', '|') : marked;
  };
  // A sender without a name has the address repeated in its place.
  return { address: `${mark(user)}@${mark(host)}`, name: comment.includes(` ${link} `) ? '' : comment };
}

export function isMasked(address: string): boolean {
  return address.includes('*') || address.includes('|');
}

/** The same for an address and for every masked spelling of it. */
export function fullMask(address: string): string {
  return address.replace(/[asn.]/g, '*').replace(/[ilf]/g, '|');
}

/** For two spellings with one full mask: whether `clearer` has every letter that `masked` shows. */
export function reveals(clearer: string, masked: string): boolean {
  return masked.split('').every((letter, at) => letter === clearer[at] || isMasked(letter));
}
