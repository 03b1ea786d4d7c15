/** `G06F 015/00` as `G06F15/00`. */
export function classSymbol(text: string): string {
  return text
    .replace(/\s/g, '')
    .toUpperCase()
    .replace(/^([A-Z]\d\d[A-Z])0+(?=\d)/, '$1');
}

/** How the symbols within a class start. G06N3 and G06N3/00 both mean a main group, which does not hold G06N30/00. */
export function classPrefix(text: string): string {
  return classSymbol(text).replace(/^([A-Z]\d\d[A-Z]\d+)(?:\/00)?$/, '$1/');
}
