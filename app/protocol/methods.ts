import { analysisMethods } from './analyses.ts';
import { annotationMethods } from './annotations.ts';
import { attachmentViewMethods } from './attachment-views.ts';
import { clusteringMethods } from './clusters.ts';
import { documentMethods } from './documents.ts';
import { editMethods } from './edits.ts';
import { filePageMethods } from './file-pages.ts';
import { findingMethods } from './findings.ts';
import { keptEvaluationMethods } from './kept-evaluations.ts';
import { landscapeMethods } from './landscape.ts';
import { ledgerMethods } from './ledger.ts';
import { sourceMethods } from './sources.ts';
import { mapMethods } from './map.ts';
import { ocrMethods } from './ocr.ts';
import { overlapMethods } from './overlap.ts';
import { overviewMethods } from './overview.ts';
import { mergeMethods } from './merges.ts';
import { ownerMethods } from './owners.ts';
import { peopleMethods } from './people.ts';
import { predictionMethods } from './prediction.ts';
import { exportMethods } from './exporting.ts';
import { reviewMethods } from './review.ts';
import { workMethods } from './work.ts';
import { tagMethods } from './tags.ts';
import { claimMethods } from './claims.ts';
import { suggestionMethods } from './suggestion.ts';
import { searchMethods } from './searches.ts';
import { setAsideMethods } from './set-aside.ts';
import { bulkMethods } from './bulk.ts';
import { tagQueueMethods } from './tag-queue.ts';
import { tieMethods } from './ties.ts';
import { topicMethods } from './topics.ts';

/** The quick calls, which the process that owns the project answers. */
export const projectMethods = {
  ...overviewMethods,
  ...analysisMethods,
  ...ledgerMethods,
  ...sourceMethods,
  ...documentMethods,
  ...filePageMethods,
  ...attachmentViewMethods,
  ...ocrMethods,
  ...overlapMethods,
  ...setAsideMethods,
  ...searchMethods,
  ...peopleMethods,
  ...mergeMethods,
  ...ownerMethods,
  ...tieMethods,
  ...clusteringMethods,
  ...annotationMethods,
  ...topicMethods,
  ...landscapeMethods,
  ...bulkMethods,
  ...suggestionMethods,
  ...claimMethods,
  ...predictionMethods,
  ...keptEvaluationMethods,
  ...mapMethods,
  ...editMethods,
  ...reviewMethods,
  ...findingMethods,
  ...tagMethods,
  ...tagQueueMethods,
  ...workMethods,
  ...exportMethods,
};

export type ProjectMethods = typeof projectMethods;
export type ProjectMethod = keyof ProjectMethods;
