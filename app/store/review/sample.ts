import { IS_TAG_MODEL } from '../analyses/resolve.ts';
import type { Project } from '../project.ts';

export interface Predicted {
  document: number;
  predicted: string;
}

export interface Sampled extends Predicted {
  /** The training that made the prediction, even where it was used again under a later number. */
  model: number;
  /** Null until it is judged. */
  judged: string | null;
  finished: 0 | 1;
  blind: 0 | 1;
}

const UNLABELLED = `FROM predictions JOIN document_labels USING (document)
  WHERE model = @model AND NOT ${IS_TAG_MODEL} AND label IS NULL AND typeof(predicted) = 'text'
    AND document NOT IN (SELECT document FROM set_aside)`;

export function readUnlabelledPredictions(project: Project, model: number): Predicted[] {
  return project.rows(`SELECT document, predicted ${UNLABELLED} ORDER BY document`, { model });
}

export function countUnlabelledPredictions(project: Project, model: number | null): number {
  return project.value<number>(`SELECT count(*) ${UNLABELLED}`, { model }) ?? 0;
}

export function readSample(project: Project): Sampled[] {
  return project.rows(
    `SELECT document, predicted, ifnull((SELECT record ->> 'reuses' FROM models WHERE id = model), model) AS model,
       iif(blind IS NULL, labels.label, judgements.label) AS judged, blind NOT NULL AS finished, ifnull(blind, 1) AS blind
     FROM sample LEFT JOIN labels USING (document, draw) LEFT JOIN judgements USING (document, draw)
     ORDER BY position`,
  );
}

/** The documents whose predictions are hidden. */
export function readOpenSample(project: Project): number[] {
  return project.column('SELECT document FROM open_sample');
}

/** The open sample that holds the document, if one does. */
export function openDrawOf(project: Project, document: number): string | null {
  return project.value<string>('SELECT draw FROM open_sample WHERE document = ?', document) ?? null;
}

/** Fixes the judgements for good, which brings the predictions back into sight. */
export function finishSample(project: Project): void {
  project.write(['labels', 'models'], () =>
    project.run(
      'INSERT INTO judgements SELECT document, draw, label, 1 FROM open_sample LEFT JOIN labels USING (document, draw)',
    ),
  );
}
