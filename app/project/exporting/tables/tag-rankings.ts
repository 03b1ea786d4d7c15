import type { Cleared } from '../../../export/gate.ts';
import type { Table } from '../../../export/tables/table.ts';
import { readDecisions } from '../../../store/review/decisions.ts';
import { readOpenSample } from '../../../store/review/sample.ts';
import { loadPart } from '../../prediction/saved.ts';
import { clearedDocuments, type Exporting } from '../scope.ts';

/** A row for each tag and document, the likeliest first. */
export function tagRankings(exporting: Exporting, model: number): Cleared<Table> {
  const { project, gate } = exporting;
  const { documents, tags } = loadPart(project, model, 'rankings');
  const rowOf = new Map(Array.from(documents, (document, row) => [document, row]));
  for (const hidden of readOpenSample(project)) rowOf.delete(hidden);
  const listed = Array.from(clearedDocuments(exporting), ({ id, key, label, title }) => ({
    id,
    key,
    label,
    title,
  }));
  const records = tags.flatMap(({ tag, scores }) => {
    const answers = new Map(
      readDecisions(project, tag).map(({ document, yes }) => [document, yes ? 'yes' : 'no']),
    );
    return listed
      .flatMap((document) => {
        const row = rowOf.get(document.id);
        return row === undefined
          ? []
          : { ...document, tag, score: scores[row], decision: answers.get(document.id) };
      })
      .sort((left, right) => right.score - left.score)
      .map((record, place) => ({ ...record, rank: place + 1 }));
  });
  return gate.table(
    'predictions',
    gate.records(records, ({ id }) => [{ document: id }]),
    {
      id: ({ key }) => key,
      predicted: ({ tag, score }) => (score >= 0.5 ? tag : `Not ${tag}`),
      // A score is no probability.
      confidence: () => null,
      label: ({ label }) => label,
      title: ({ title }) => title,
      tag: ({ tag }) => tag,
      score: ({ score }) => score,
      rank: ({ rank }) => rank,
      decision: ({ decision }) => decision ?? null,
    },
  );
}
