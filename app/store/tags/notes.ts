import type { Project } from '../project.ts';

/** Empty where there is none. */
export function readNote(project: Project, document: number): string {
  return project.value<string>('SELECT note FROM notes WHERE document = ?', document) ?? '';
}

/** Both notes, or one where they are the same or the other is empty. */
export function joinNotes(first: string, second: string): string {
  return [...new Set([first, second])].filter(Boolean).join('\n\n');
}

export function handOverNote(project: Project, document: number, heir: number): void {
  const note = joinNotes(readNote(project, heir), readNote(project, document));
  // It is signed as the later of the two was.
  project.run(
    `REPLACE INTO notes SELECT @heir, @note, made_by, made_at FROM notes WHERE document IN (@heir, @document)
     ORDER BY made_at DESC LIMIT 1`,
    { heir, note, document },
  );
}
