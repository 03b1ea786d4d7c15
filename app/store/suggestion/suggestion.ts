import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { loadArrays, saveArrays } from '../arrays.ts';
import type { Project } from '../project.ts';

/** The factors and the blend's weights. They can always be fitted again. */
export interface RankerArrays {
  /** terms × k */
  W: Float32Array;
  /** documents × k */
  H: Float32Array;
  gram: Float64Array;
  citations: Float32Array;
  citers: Float32Array;
  /** The hashes of each document's first stems, and where each document's end. */
  stems: Int32Array;
  ends: Int32Array;
  /** One number. */
  fittedOn: Int32Array;
}

function ownerOf({ analysis }: Project, basis: string): string {
  return analysis === WHOLE_PROJECT ? `suggestion ${basis}` : `suggestion ${basis} ${analysis}`;
}

/** `stamp` says what they were fitted to. */
export function saveLearnt(project: Project, basis: string, stamp: string, arrays: RankerArrays): void {
  saveArrays(project, ownerOf(project, basis), { ...arrays, stamp: [stamp] });
}

export function loadLearnt(project: Project, basis: string, stamp: string): RankerArrays | undefined {
  const owner = ownerOf(project, basis);
  return project.read(() => {
    const isCurrent = loadArrays<{ stamp: string[] }>(project, owner, ['stamp'])?.stamp[0] === stamp;
    return isCurrent ? loadArrays<RankerArrays>(project, owner) : undefined;
  });
}

/** One document of each patent family, by the family's id. */
export function readFamilies(project: Project): Map<string, number> {
  const rows = project.rows<{ family: string; document: number }>(
    "SELECT details ->> '$.family' AS family, min(document) AS document FROM bodies WHERE family NOT NULL GROUP BY family",
  );
  return new Map(rows.map(({ family, document }) => [family, document]));
}
