import { classSymbol } from '../../protocol/publications.ts';

/** The CPC or IPC symbols in a cell, however they are separated. */
export function classSymbols(cell: string): string[] {
  return (cell.match(/\b[A-HY]\d\d(?:[A-Z](?: {0,4}\d{1,4} ?\/ ?\d{1,6})?)?/g) ?? []).map(classSymbol);
}

/** Whether a symbol lies in a section, class, subclass or group, such as `A61B` or `G06N3/08`. */
export function isWithin(symbol: string, wanted: string): boolean {
  // G06N3 and G06N3/00 both mean the whole main group, which does not hold G06N30/00.
  const isMainGroup = /^[A-Z]\d\d[A-Z]\d+(?:\/00)?$/.test(wanted);
  return isMainGroup ? symbol.split('/')[0] === wanted.split('/')[0] : symbol.startsWith(wanted);
}
