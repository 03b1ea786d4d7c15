// The columns of a table that have no role, as facets.

import type { Project } from '../project.ts';
import { listFieldNames } from './documents.ts';

export function listColumns(project: Project): string[] {
  return project.cached('columns', ['corpus'], null, () => listFieldNames(project));
}

/** The items of a list, which semicolons separate, are values each. */
export function documentsByValue(project: Project, column: string): Map<string, number[]> {
  return project.cached('documents by value', ['corpus'], column, () => {
    const cells = project.rows<{ document: number; cell: string }>(
      `SELECT document, field.value AS cell FROM bodies, json_each(details, '$.fields') field WHERE field.key = ?`,
      column,
    );
    const byValue = new Map<string, number[]>();
    for (const { document, cell } of cells) {
      for (const value of new Set(cell.split(cell.includes(';;') ? ';;' : ';').map((item) => item.trim()))) {
        if (value === '') continue;
        const documents = byValue.get(value) ?? [];
        documents.push(document);
        byValue.set(value, documents);
      }
    }
    return byValue;
  });
}
