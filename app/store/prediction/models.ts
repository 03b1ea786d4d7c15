import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { ModelRecord, ModelView } from '../../protocol/prediction.ts';
import type { TagTraining } from '../../protocol/tag-queue.ts';
import { isMember } from '../analyses/analyses.ts';
import { IS_QUEUE_MODEL, IS_TAG_MODEL, resolveAnalysis } from '../analyses/resolve.ts';
import { loadStructure, saveStructure } from '../arrays.ts';
import type { Project } from '../project.ts';

export interface Prediction {
  predicted: string | number;
  confidence: number;
}

export interface NewModel {
  record: ModelRecord;
  documents: Int32Array;
  predictionAt(row: number): Prediction;
  /** Each is plain data with typed arrays anywhere in it, and can be loaded alone. */
  parts: Record<string, unknown>;
}

function countSeriesValues(project: Project): number {
  return project.value<number>(`SELECT total(json_array_length(points, '$.steps')) FROM series`) ?? 0;
}

/** In one transaction. Returns the model's number. */
export function saveModel(project: Project, model: NewModel): number {
  return project.write(['models'], () => {
    const sql = 'INSERT INTO models (analysis, at, record) VALUES (?, ?, ?)';
    const id = Number(
      project.run(
        sql,
        project.analysis,
        new Date().toISOString(),
        JSON.stringify({ ...model.record, seriesValues: countSeriesValues(project) }),
      ).lastInsertRowid,
    );
    model.documents.forEach((document, row) => {
      const { predicted, confidence } = model.predictionAt(row);
      project.run('INSERT INTO predictions VALUES (?, ?, ?, ?)', id, document, predicted, confidence);
    });
    for (const [name, part] of Object.entries(model.parts))
      saveStructure(project, `model ${id} ${name}`, part);
    return id;
  });
}

export function loadModelPart(project: Project, id: number, name: string): unknown {
  const part = loadStructure(project, `model ${id} ${name}`);
  if (part === undefined) throw new SkeinError('project', `Model ${id} is damaged: train again.`);
  return part;
}

/** The latest by default. Undefined only where the project has no model. */
export function findModel(project: Project, named?: number): ModelView | undefined {
  const id = resolveAnalysis(project, { model: named }).model;
  if (id === undefined) return undefined;
  const row = project.row<{ at: string; record: string; predictions: number; newer: number }>(
    `SELECT at, record, (SELECT count(*) FROM predictions WHERE model = @id) AS predictions,
       (SELECT count(*) FROM documents WHERE (id > (SELECT max(document) FROM predictions WHERE model = @id)
            OR id IN (SELECT document FROM rule_documents EXCEPT SELECT document FROM predictions WHERE model = @id))
          AND (@withSetAside OR id NOT IN (SELECT document FROM set_aside))
          AND (models.analysis = ${WHOLE_PROJECT} OR id IN (SELECT document FROM analysis_members WHERE analysis = models.analysis))
          AND (record ->> 'target' != 'next-value' OR id IN (SELECT document FROM series))) AS newer
     FROM models WHERE id = @id`,
    { id, withSetAside: Number(project.withSetAside) },
  );
  if (!row) throw new SkeinError('usage', `The project has no model ${id}.`);
  const { record, ...counts } = row;
  const { seriesValues = Infinity, ...rest } = JSON.parse(record) as ModelRecord & { seriesValues?: number };
  const seriesGrew = rest.target === 'next-value' && countSeriesValues(project) > seriesValues;
  return { id, ...rest, ...counts, seriesGrew };
}

export function loadModel(project: Project, id?: number): ModelView {
  const model = findModel(project, id);
  const owner = project.analysis === WHOLE_PROJECT ? 'project' : 'analysis';
  if (!model) throw new SkeinError('input', `The ${owner} has no model yet: train one first.`);
  return model;
}

export function isTagModel(project: Project, model: number | null): boolean {
  return project.value<number>(`SELECT ${IS_TAG_MODEL}`, { model }) === 1;
}

/** The model, or the latest in its analysis that used its training again. */
export function latestReuseOf(project: Project, id: number): number {
  const sql = `SELECT max(later.id) FROM models own JOIN models later USING (analysis)
    WHERE own.id = ? AND later.record ->> 'reuses' = ifnull(own.record ->> 'reuses', own.id)`;
  return project.value<number | null>(sql, id) ?? id;
}

export function listModels(project: Project): ModelView[] {
  return project
    .column<number>(
      `SELECT id FROM models WHERE analysis = ? AND NOT ${IS_QUEUE_MODEL} ORDER BY id DESC`,
      project.analysis,
    )
    .map((id) => loadModel(project, id));
}

const TAG_TRAININGS = `FROM models, json_each(record, '$.tags') AS training WHERE analysis = @analysis`;

/** The latest that learnt the tag, a queue's own included. */
export function findTagModel(
  project: Project,
  tag: string,
): { model: number; training: TagTraining } | undefined {
  const row = project.row<{ model: number; json: string }>(
    `SELECT models.id AS model, value AS json ${TAG_TRAININGS} AND value ->> 'tag' = @tag ORDER BY model DESC`,
    { analysis: project.analysis, tag },
  );
  return row && { model: row.model, training: JSON.parse(row.json) as TagTraining };
}

/** Those that are no longer the latest for any of their tags. */
export function listOutdatedQueueModels(project: Project): number[] {
  return project.column(
    `SELECT id FROM models WHERE analysis = @analysis AND ${IS_QUEUE_MODEL}
     EXCEPT SELECT max(models.id) ${TAG_TRAININGS} GROUP BY value ->> 'tag'`,
    { analysis: project.analysis },
  );
}

export function readPrediction(project: Project, model: number, document: number): Prediction | undefined {
  return project.row(
    'SELECT predicted, confidence FROM shown_predictions WHERE model = ? AND document = ?',
    model,
    document,
  );
}

/** For a model of numbers. */
export function readPredictedValues(
  project: Project,
  model: number,
): { document: number; title: string; predicted: number }[] {
  return project.rows(
    `SELECT document, iif(title = '', key, title) AS title, predicted
     FROM shown_predictions JOIN documents ON id = document
     WHERE model = ? AND ${isMember(project)} ORDER BY document`,
    model,
  );
}
