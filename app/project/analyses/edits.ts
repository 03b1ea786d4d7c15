import { type AnalysisView, WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import {
  lastDocument,
  nextAnalysisId,
  readAnalyses,
  readAnalysis,
  saveMembers,
  type StoredAnalysis,
} from '../../store/analyses/analyses.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { recordEdit } from '../../store/history/edits.ts';
import type { Project } from '../../store/project.ts';
import { findDocuments } from '../search/selection.ts';
import { storeFilter } from '../search/stored-filter.ts';
import { descendantsOf, viewAnalysis } from './views.ts';
import { isSameName } from './names.ts';

export function createAnalysis(project: Project, name: string, filter: Filter): AnalysisView {
  return project.write([], () => {
    requireFreeName(project, name);
    const { analysis: parent, run, model } = resolveAnalysis(project, filter);
    const documents = findDocuments(project, filter);
    if (documents.length === 0)
      throw new SkeinError('input', 'No document matches, so there is nothing to make an analysis of.');
    const id = nextAnalysisId(project);
    const row = {
      name,
      parent,
      filter: JSON.stringify(storeFilter(project, { ...filter, analysis: undefined, run, model })),
      at: new Date().toISOString(),
      // What the parent has yet to take in, the child has not seen either.
      last_document:
        parent === WHOLE_PROJECT ? lastDocument(project) : readAnalysis(project, parent).last_document,
    };
    saveMembers(project, id, 0, documents);
    recordEdit(project, `Make the analysis “${name}”`, [{ table: 'analyses', key: id, row }]);
    return viewAnalysis(project, { id, ...row });
  });
}

export function renameAnalysis(project: Project, id: number, name: string): void {
  project.write([], () => {
    const analysis = readChild(project, id, 'renamed');
    if (name === analysis.name) return;
    requireFreeName(project, name, id);
    recordEdit(project, `Rename the analysis “${analysis.name}” to “${name}”`, [
      { table: 'analyses', key: id, row: { ...analysis, name } },
    ]);
  });
}

export function deleteAnalysis(project: Project, id: number): void {
  project.write([], () => {
    const { name } = readChild(project, id, 'deleted');
    recordEdit(
      project,
      `Delete the analysis “${name}”`,
      descendantsOf(project, id).map(({ id: key }) => ({ table: 'analyses', key, row: null })),
    );
  });
}

function readChild(project: Project, id: number, fate: string): StoredAnalysis {
  if (id === WHOLE_PROJECT) throw new SkeinError('input', `The whole project cannot be ${fate}.`);
  return readAnalysis(project, id);
}

function requireFreeName(project: Project, name: string, except?: number): void {
  const taken = readAnalyses(project).find((other) => other.id !== except && isSameName(other.name, name));
  if (taken) throw new SkeinError('input', `There is already an analysis called “${taken.name}”.`);
}
