import type Database from 'better-sqlite3';
import { ANALYSES_CHANGES } from './analyses.ts';
import { ATTACHMENTS_CHANGES } from './attachments.ts';
import { CLUSTERS_CHANGES } from './clusters.ts';
import { COUNTING_CHANGES } from './counting.ts';
import { DECISIONS_CHANGES } from './decisions.ts';
import { EXPORTING_CHANGES } from './exporting.ts';
import { FAMILIES_CHANGES } from './families.ts';
import { FILE_SEARCH_CHANGES } from './file-search.ts';
import { fillPatentDetails } from './fill-patent-details.ts';
import { FINDINGS_CHANGES } from './findings.ts';
import { IMPORTING_CHANGES } from './importing.ts';
import { MERGES_CHANGES } from './merges.ts';
import { PATENT_DETAILS_CHANGES } from './patent-details.ts';
import { OUTLINE_CHANGES } from './outline.ts';
import { OWNERS_CHANGES } from './owners.ts';
import { migrateAnnotations } from './place-annotations.ts';
import { PLACING_CHANGES } from './placing.ts';
import { REVIEW_CHANGES } from './review.ts';
import { SEARCH_CHANGES } from './search.ts';
import { SEARCHES_CHANGES } from './searches.ts';
import { SET_ASIDE_CHANGES } from './set-aside.ts';
import { TAGS_CHANGES } from './tags.ts';
import { TEXT_EDITS_CHANGES } from './text-edits.ts';
import { TIME_ZONE_CHANGES } from './time-zone.ts';
import { TIES_CHANGES } from './ties.ts';
import { TOPICS_CHANGES } from './topics.ts';
import { WORK_CHANGES } from './work.ts';

/** A later part may use the tables of an earlier one. */
const CHANGES = [
  SEARCH_CHANGES,
  IMPORTING_CHANGES,
  PATENT_DETAILS_CHANGES,
  ATTACHMENTS_CHANGES,
  FILE_SEARCH_CHANGES,
  TEXT_EDITS_CHANGES,
  TAGS_CHANGES,
  TIES_CHANGES,
  FAMILIES_CHANGES,
  FINDINGS_CHANGES,
  TIME_ZONE_CHANGES,
  REVIEW_CHANGES,
  WORK_CHANGES,
  DECISIONS_CHANGES,
  SET_ASIDE_CHANGES,
  SEARCHES_CHANGES,
  ANALYSES_CHANGES,
  CLUSTERS_CHANGES,
  TOPICS_CHANGES,
  PLACING_CHANGES,
  MERGES_CHANGES,
  OWNERS_CHANGES,
  OUTLINE_CHANGES,
  EXPORTING_CHANGES,
  COUNTING_CHANGES,
];

export function migrateToFormat2(database: Database.Database): void {
  for (const sql of CHANGES) database.exec(sql);
  migrateAnnotations(database);
  fillPatentDetails(database);
}
