import { rowOf, total } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import type { Project } from '../../store/project.ts';
import { loadRunArrays } from '../../store/clusters/runs.ts';
import { readPlacedAmounts } from '../../store/placing/placements.ts';

export interface ClusterShare {
  cluster: number;
  share: number;
}

const SMALLEST_SHOWN = 0.05;

/** From a document's id to its soft memberships in a run, largest first. */
export function clusterShares(project: Project, run: number): (document: number) => ClusterShare[] {
  const { documents, H: values } = loadRunArrays(project, run, ['documents', 'H']);
  const H = { rows: documents.length, columns: values.length / documents.length, values };
  const rows = new Map(Array.from(documents, (document, row) => [document, row]));
  return (document) => {
    const row = rows.get(document);
    const amounts = row === undefined ? (readPlacedAmounts(project, run, document) ?? []) : rowOf(H, row);
    const sum = total(amounts);
    return topIndices(amounts, H.columns, SMALLEST_SHOWN * sum).map((column) => ({
      cluster: column + 1,
      share: amounts[column] / sum,
    }));
  };
}
