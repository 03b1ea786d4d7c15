import { createHash, hash } from 'node:crypto';
import { z } from 'zod';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { clusterRequest, type Run, steerRequest } from '../../protocol/clusters.ts';
import { importRequest } from '../../protocol/importing.ts';
import { pathsOf } from '../../requests/importing.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import { requireRun, resolveAnalysis } from '../../store/analyses/resolve.ts';
import { listImports, summariseLedger } from '../../store/importing/ledger.ts';
import type { Project } from '../../store/project.ts';
import {
  eachAssignment,
  hasLaterDocuments,
  hasOtherDocuments,
  listFileHashes,
  readPartyMoves,
} from '../../store/exporting/provenance.ts';
import { countRemoved } from '../../store/importing/removal.ts';
import { readRun } from '../../store/clusters/runs.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import { isTiedToProject } from '../../store/importing/source-removal.ts';
import { readTopics } from '../../store/topics/topics.ts';
import { recordedRule, recordRules } from '../set-aside/record.ts';
import { readInherited } from '../placing/steering.ts';

/** Enough to make a run again from the same files, and to tell whether it came out the same. */
export const runRecord = z.object({
  skein: z.string(),
  inputs: z.array(z.object({ path: z.string(), sha256: z.string() })),
  /** The first was clustered afresh, and each of the others steered from the one before. */
  steps: z
    .array(
      z.object({
        /** Its number in the project. */
        run: z.int().optional(),
        /** Those since the step before. */
        imports: z.array(importRequest),
        // A run whose record says nothing of neighbours was made without them.
        request: clusterRequest.extend({
          neighbours: clusterRequest.shape.neighbours.unwrap().default('ignore'),
        }),
        change: steerRequest.shape.change.optional(),
        stopWords: z.array(z.string()),
        /** The analyst's merges and splits of people, as pairs of party and anchor. */
        partyMoves: z.array(z.tuple([z.int(), z.int()])),
        /** The ids of its documents, where they are an analysis's and not the whole project's. */
        members: z.array(z.string()).optional(),
        /** Where the step before had placed later documents: the row of each, its cluster and its topic. */
        placed: z.array(z.tuple([z.int(), z.int(), z.int().nullable()])).optional(),
        setAside: z.array(recordedRule).default([]),
        inputHash: z.string(),
      }),
    )
    .min(1),
  /** The first step stored another solver's factors. */
  outsideFactors: z.boolean().default(false),
  /** Drafts were kept, documents removed or sources changed, so the inputs alone do not give the corpus. */
  needsProject: z.boolean().default(false),
  resultHash: z.string(),
  /** Only while an import into the project is unfinished. */
  warning: z.string().optional(),
});
export type RunRecordFile = z.output<typeof runRecord>;

/** From the run that was clustered afresh to this one. */
export function lineageOf(project: Project, id?: number): Run[] {
  const { run } = readRun(project, requireRun(project, { run: id }));
  return run.steering ? [...lineageOf(project, run.steering.parent), run] : [run];
}

/** That of the file, where the input is one; else a hash of its files' hashes. */
export function digestOfInput(project: Project, input: string): string {
  const hashes = listFileHashes(project, input);
  return hashes.length === 1 ? hashes[0] : hash('sha256', hashes.join('\n'));
}

export function digestOfResult(project: Project, run: number): string {
  const digest = createHash('sha256');
  // A run without topics adds nothing for them, as in the records of format 1.
  for (const { key, cluster, topic } of eachAssignment(project, run))
    digest.update(`${key}\t${cluster}${topic === null ? '' : `\t${topic}`}\n`);
  for (const { id, parent } of readTopics(project, run)) digest.update(`${id}\t${parent}\n`);
  return digest.digest('hex');
}

function membersOf(project: Project, run: number): string[] | undefined {
  if (resolveAnalysis(project, { run }).analysis === WHOLE_PROJECT) return undefined;
  return Array.from(eachAssignment(project, run), ({ key }) => key);
}

/** An analysis's run names its documents, so later ones do not enter it. */
function haveInputsGrown(project: Project, { id, at }: Run): boolean {
  if (resolveAnalysis(project, { run: id }).analysis !== WHOLE_PROJECT) return false;
  return hasLaterDocuments(project, id, listImports(project, at).flatMap(pathsOf));
}

export function recordOf(project: Project, id?: number): RunRecordFile {
  const runs = lineageOf(project, id);
  const last = runs[runs.length - 1];
  const imports = listImports(project, last.at);
  const named = new Set(imports.flatMap(pathsOf));
  return {
    skein: last.version,
    inputs: summariseLedger(project)
      .inputs.filter(({ input }) => named.has(input))
      .map(({ input }) => ({ path: input, sha256: digestOfInput(project, input) })),
    steps: runs.map((run, at) => ({
      run: run.id,
      imports: listImports(project, run.at).slice(
        at === 0 ? 0 : listImports(project, runs[at - 1].at).length,
      ),
      request: run.request,
      change: run.steering?.change,
      stopWords: run.stopWords,
      partyMoves: readPartyMoves(project, run.id),
      members: membersOf(project, run.id),
      placed: readInherited(project, run.id),
      setAside: recordRules(project, run.rules),
      inputHash: run.inputHash,
    })),
    outsideFactors: runs[0].outsideFactors ?? false,
    needsProject:
      countRemoved(project) > 0 ||
      isTiedToProject(project, last.id) ||
      haveInputsGrown(project, runs[0]) ||
      hasOtherDocuments(project, last.id, [...named]),
    resultHash: digestOfResult(project, last.id),
    ...(hasUnfinishedImport(project) && { warning: UNFINISHED_NOTICE }),
  };
}
