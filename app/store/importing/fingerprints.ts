import { digestOf } from '../fingerprint-digest.ts';
import type { Project } from '../project.ts';

/** It may have been removed since. */
export function documentWithFingerprint(project: Project, fingerprint: string): number | undefined {
  return project.value('SELECT document FROM fingerprints WHERE digest = ?', digestOf(fingerprint));
}

export function isOfRemoved(project: Project, fingerprint: string): boolean {
  const sql = 'SELECT 1 FROM fingerprints WHERE digest = ? AND document NOT IN (SELECT id FROM documents)';
  return project.value(sql, digestOf(fingerprint)) !== undefined;
}
