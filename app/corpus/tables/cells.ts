/** Without the NULs that pad fixed-width exports, and with accents composed. */
export function prose(cell: string): string {
  return cell.replaceAll('\0', '').normalize('NFC');
}

/** Python's `['a', 'b']` as `a;b`. */
export function withoutListSyntax(cell: string): string {
  if (!cell.startsWith('[') || !cell.endsWith(']')) return cell;
  return cell
    .slice(1, -1)
    .replace(/["'], ?["']/g, ';')
    .replace(/^["']|["']$/g, '');
}
