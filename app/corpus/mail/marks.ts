import type { Mark } from '../../protocol/marks.ts';

export function addMark(mail: { marks?: Mark[] }, added: Mark): void {
  if (!mail.marks?.includes(added)) mail.marks = [...(mail.marks ?? []), added];
}
