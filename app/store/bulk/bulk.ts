import type { OutlineRow } from '../preparation/preparation.ts';
import type { Project } from '../project.ts';

export function readMailHeads(project: Project): Iterable<Pick<OutlineRow, 'id' | 'title' | 'mail'>> {
  return project.each(
    `SELECT id, title, details ->> '$.mail' AS mail FROM documents JOIN bodies ON document = id
     WHERE kind = 'mail' ORDER BY id`,
  );
}
