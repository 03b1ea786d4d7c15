import type { Project } from './project.ts';

export interface Predicted {
  document: number;
  predicted: string;
}

export function readUnlabelledPredictions(project: Project, model: number): Predicted[] {
  return project.rows(
    `SELECT document, predicted FROM predictions JOIN document_labels USING (document)
     WHERE model = ? AND label IS NULL AND typeof(predicted) = 'text' ORDER BY document`,
    model,
  );
}

export function readSample(project: Project): (Predicted & { model: number; label: string | null })[] {
  return project.rows(
    'SELECT document, model, predicted, label FROM sample JOIN document_labels USING (document) ORDER BY position',
  );
}
