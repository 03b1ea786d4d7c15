/** Without the NULs that pad fixed-width exports, and with accents composed. */
export function prose(cell: string): string {
  const text = cell.replaceAll('\0', '');
  // Latin-1 is composed as it is.
  return /[\u0100-\uffff]/.test(text) ? text.normalize('NFC') : text;
}

/** Python's `['a', 'b']` as `a;b`. */
export function withoutListSyntax(cell: string): string {
  if (!cell.startsWith('[') || !cell.endsWith(']')) return cell;
  return cell
    .slice(1, -1)
    .replace(/["'], ?["']/g, ';')
    .replace(/^["']|["']$/g, '');
}
