/** Names that a reader would take for one another are one name. */
export function isSameName(first: string, second: string): boolean {
  const plain = (name: string): string => name.normalize('NFKC').trim().replace(/\s+/g, ' ').toLowerCase();
  return plain(first) === plain(second);
}
