// The rules that a run was made under, as its record has them.

import { hash } from 'node:crypto';
import { z } from 'zod';
import { readKeys } from '../../store/documents/documents.ts';
import type { Project } from '../../store/project.ts';
import { documentsOfRules, insertRule, putInForce } from '../../store/set-aside/rules.ts';
import { describeRules } from './handlers.ts';

/** It lists its documents, since its filter may ask for labels, tags or clusters that no input file holds. */
export const recordedRule = z.object({
  reason: z.string(),
  at: z.string(),
  description: z.string(),
  /** Digests of their ids, so that a report names none of them. */
  documents: z.array(z.string()),
});
type RecordedRule = z.infer<typeof recordedRule>;

const digestOf = (key: string): string => hash('sha256', key, 'base64url').slice(0, 16);

export function recordRules(project: Project, ids: number[] = []): RecordedRule[] {
  if (ids.length === 0) return [];
  const keys = new Map(readKeys(project).map(({ id, key }) => [id, key]));
  return describeRules(project, ids).map(({ id, reason, at, description }) => ({
    ...{ reason, at, description },
    documents: documentsOfRules(project, [id]).map((document) => digestOf(keys.get(document) ?? '')),
  }));
}

/** Puts these in force in place of the project's own, outside the history. Returns how they now differ. */
export function replayRules(project: Project, rules: RecordedRule[]): string[] {
  const ids = new Map(rules.length > 0 ? readKeys(project).map(({ id, key }) => [digestOf(key), id]) : []);
  const found = rules.map(({ documents }) => documents.flatMap((digest) => ids.get(digest) ?? []));
  putInForce(
    project,
    rules.map(({ reason }, at) =>
      insertRule(project, reason, { version: 1, root: { any: [] } }, Int32Array.from(new Set(found[at]))),
    ),
  );
  return rules
    .filter(({ documents }, at) => found[at].length < documents.length)
    .map(({ reason }) => `Some documents that were set aside as “${reason}” are not in the corpus.`);
}
