// An analysis's members are frozen. Documents of later imports join it only when the analyst says so.

import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { StoredFilter } from '../../protocol/filter.ts';
import { formatCount } from '../../wording/format.ts';
import {
  lastDocument,
  readMembers,
  readTrail,
  saveMembers,
  type StoredAnalysis,
} from '../../store/analyses/analyses.ts';
import { type Change, recordEdit } from '../../store/history/edits.ts';
import type { Project } from '../../store/project.ts';
import { findDocuments } from '../search/selection.ts';
import { restoreFilter } from '../search/stored-filter.ts';
import { extendResults } from './extend-results.ts';
import { withPresentTags } from './renamed-tags.ts';
import { complete } from '../../analysis/steps.ts';
import { placeNewDocuments } from '../placing/update.ts';

interface Intake {
  analysis: StoredAnalysis;
  documents: Int32Array;
}

/** What each analysis of the trail would gain, from the top down. A child's documents are always among its parent's. */
function findIntakes(project: Project, trail: StoredAnalysis[]): Intake[] {
  const last = lastDocument(project);
  const intakes: Intake[] = [];
  for (const analysis of trail) {
    if (analysis.filter === null) continue;
    const parent = intakes.at(-1);
    let documents: Int32Array = new Int32Array();
    if (analysis.last_document < last) {
      const stored = JSON.parse(analysis.filter) as StoredFilter;
      const filter = extendResults(project, restoreFilter(project, stored));
      const above =
        parent && new Set([...(readMembers(project, parent.analysis.id) ?? []), ...parent.documents]);
      documents = findDocuments(project, {
        ...withPresentTags(filter, stored),
        analysis: WHOLE_PROJECT,
      }).filter((document) => document > analysis.last_document && (above?.has(document) ?? true));
    }
    intakes.push({ analysis, documents });
  }
  return intakes;
}

export function countNewer(project: Project, id: number): number {
  const trail = readTrail(project, id);
  try {
    return findIntakes(project, trail).at(-1)?.documents.length ?? 0;
  } catch (error) {
    // A filter that names a lost document offers nothing. Taking in says why, and other work goes on.
    if (error instanceof SkeinError && error.code === 'input') return 0;
    throw error;
  }
}

export function takeIn(project: Project, id: number): { added: number } {
  return project.write([], () => {
    const intakes = findIntakes(project, readTrail(project, id));
    const own = intakes.at(-1);
    if (!own?.documents.length) return { added: 0 };
    const changes = intakes.map(({ analysis, documents }): Change => {
      saveMembers(project, analysis.id, analysis.last_document, documents);
      const row = { ...analysis, last_document: Math.max(analysis.last_document, lastDocument(project)) };
      return { table: 'analyses', key: analysis.id, row };
    });
    const added = own.documents.length;
    recordEdit(project, `Take ${formatCount(added, 'document')} into “${own.analysis.name}”`, changes);
    complete(placeNewDocuments(project));
    return { added };
  });
}
