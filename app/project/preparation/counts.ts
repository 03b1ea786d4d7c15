import { stackRows } from '../../corpus/text/term-matrix.ts';
import type { PlacedRows } from '../../corpus/text/vocabulary.ts';
import { selectRows, type SparseMatrix } from '../../numeric/sparse.ts';
import { readPreparedArrays } from '../../store/preparation/preparation.ts';
import { loadSegment } from '../../store/preparation/segments.ts';
import type { Project } from '../../store/project.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import type { CountSegment } from './segments.ts';
import { readPrepared } from './stored.ts';

/** A preparation of format 1 has the whole matrix, and no segments. */
interface WholeCounts {
  countOffsets: Int32Array;
  countIndices: Int32Array;
  countValues: Float32Array;
}

/** The counts of these documents, which are distinct and prepared, in the order given. */
export function readCounts(
  project: Project,
  documents: Int32Array,
): { counts: SparseMatrix; terms: string[] } {
  return project.read(() => {
    const { arrays } = readPrepared(project, ['documents', 'terms']);
    return {
      counts: readRows(project, arrays, documents.map(rowFinder(arrays.documents))),
      terms: arrays.terms,
    };
  });
}

/** Some distinct rows of documents × terms. It reads only the segments that hold them. */
export function readRows(
  project: Project,
  { documents, terms }: { documents: Int32Array; terms: string[] },
  rows: Int32Array,
): SparseMatrix {
  const columns = terms.length;
  const whole = readPreparedArrays<WholeCounts>(project, ['countOffsets', 'countIndices', 'countValues']);
  if (whole && Object.keys(whole).length > 0) {
    const { countOffsets: offsets, countIndices: indices, countValues: values } = whole;
    const counts = { rows: documents.length, columns, offsets, indices, values };
    return selectRows(counts, rows);
  }

  const { countSegments, entryColumns } = readPrepared(project, ['countSegments', 'entryColumns']).arrays;
  const positionOf = rowFinder(rows.map((row) => documents[row]));
  const lengths = new Int32Array(rows.length);
  const placed = Array.from(new Set(rows.map((row) => countSegments[row])), (number) => {
    const { documents: ids, offsets } = loadCounts(project, number, ['documents', 'offsets']);
    const positions = ids
      .map(positionOf)
      .map((at) => (at >= 0 && countSegments[rows[at]] === number ? at : -1));
    positions.forEach((at, index) => at >= 0 && (lengths[at] = offsets[index + 1] - offsets[index]));
    return { number, offsets, rows: positions };
  });
  const parts = placed.values().map(({ number, ...part }): PlacedRows => ({
    ...part,
    ...loadCounts(project, number, ['entries', 'steps']),
  }));
  return stackRows(parts, lengths, entryColumns, columns);
}

function loadCounts<Name extends keyof CountSegment>(
  project: Project,
  number: number,
  names: Name[],
): Pick<CountSegment, Name> {
  return loadSegment<CountSegment>(project, 'counts', number, names);
}
