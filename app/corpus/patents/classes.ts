import { classPrefix, classSymbol } from '../../protocol/patent-class.ts';

/** The CPC or IPC symbols in a cell, however they are separated. */
export function classSymbols(cell: string): string[] {
  return (cell.match(/\b[A-HY]\d\d(?:[A-Z](?: {0,4}\d{1,4} ?\/ ?\d{1,6})?)?/g) ?? []).map(classSymbol);
}

/** Whether a symbol lies in a section, class, subclass or group, such as `A61B` or `G06N3/08`. */
export function isWithin(symbol: string, wanted: string): boolean {
  return `${symbol}/`.startsWith(classPrefix(wanted));
}
