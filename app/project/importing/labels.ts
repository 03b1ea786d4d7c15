// Which label a document gets where imports and the analyst disagree. Every disagreement is recorded.

import {
  addLabelConflict,
  readKeptPlace,
  readLabelsOf,
  setImportedLabel,
} from '../../store/importing/imported-labels.ts';
import type { Project } from '../../store/project.ts';
import { noteTableLabel } from '../../store/importing/sources.ts';

/** A label that one record gives to a document. */
export interface GivenLabel {
  source: number;
  position: string;
  document: number;
  label: string;
}

/** For a label that did not change its document's. The analyst's own, or else the imported one, stands against it. */
export function checkLabel(project: Project, given: GivenLabel): void {
  const { imported, own } = readLabelsOf(project, given.document);
  const other = own === undefined ? imported : own;
  if (other !== given.label)
    addLabelConflict(project, { ...given, other, outcome: own === undefined ? 'earlier' : 'analyst' });
}

/** For a document that has turned out to be a copy of `successor`: its label counts as any duplicate's does. */
export function handOverLabel(project: Project, copy: number, successor: number): void {
  const { imported: label } = readLabelsOf(project, copy);
  const place = readKeptPlace(project, copy);
  if (label === null || !place) return;
  if (readLabelsOf(project, successor).imported === null) setImportedLabel(project, successor, label);
  checkLabel(project, { ...place, document: successor, label });
}

/** Tables of labels are how imported labels are corrected, but rows that contradict each other correct nothing. */
export function applyLabelTables(project: Project, rows: GivenLabel[]): void {
  for (const [document, given] of Map.groupBy(rows, (row) => row.document)) {
    const [first] = given;
    const { imported, own } = readLabelsOf(project, document);
    if (imported === null || given.every(({ label }) => label === first.label)) {
      for (const source of new Set(
        given.filter(({ label }) => label === first.label).map((row) => row.source),
      ))
        noteTableLabel(project, source, document, first.label);
      setImportedLabel(project, document, first.label);
      if (own === undefined && imported !== null && imported !== first.label)
        addLabelConflict(project, { ...first, other: imported, outcome: 'replaced' });
    }
    for (const row of given) checkLabel(project, row);
  }
}
