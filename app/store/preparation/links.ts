import type { Project } from '../project.ts';

export function hasLinks(project: Project): boolean {
  return project.value('SELECT 1 FROM links') !== undefined;
}

export function readLinkSources(project: Project): string[] {
  return project.column('SELECT DISTINCT source FROM links');
}

/** Those that were given a link since `saveOutlineState`. */
export function readEditedLinkSources(project: Project): string[] {
  return project.column('SELECT source FROM outline_link_edits');
}

export function readLinksOf(project: Project, source: string): { target: string; weight: number }[] {
  // With max(), the weight is that of the latest table of links.
  return project.rows(
    'SELECT target, weight, max(listed * (turn + origin / 1e9 + 1)) AS rank FROM links WHERE source = ? GROUP BY target',
    source,
  );
}

/** The inputs' own ids, in the order of the documents. */
export function readKeys(project: Project): string[] {
  return project.column('SELECT key FROM documents ORDER BY id');
}

export function readAliases(project: Project): { alias: string; key: string }[] {
  return project.rows('SELECT alias, key FROM aliases JOIN documents ON id = document');
}
