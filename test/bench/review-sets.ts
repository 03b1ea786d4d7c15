// The sets of the review benchmark, each as a project and the documents of every class.

import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createBrowser } from '../../app/cli/browser.ts';
import { runJob } from '../../app/project/run-job.ts';
import { readLabels, readOrigins } from '../../app/store/prediction/targets.ts';
import { Project } from '../../app/store/project.ts';
import type { BenchOptions } from './harness.ts';
import { importSet } from './matrices.ts';

export interface ReviewSet {
  project: Project;
  /** The store's ids of each class's documents. */
  classes: Map<string, Set<number>>;
}

/** Of each list's monthly archives, one in this many is read. */
const MONTH_STRIDE = 5;

export async function loadReviewSet(options: BenchOptions, name: string): Promise<ReviewSet> {
  const project = await (name === 'r-lists' ? importSomeMonths(options, name) : importSet(options, name));
  const classes = new Map<string, Set<number>>();
  for (const [document, label] of memberships(project, name))
    classes.set(label, (classes.get(label) ?? new Set<number>()).add(document));
  return { project, classes };
}

async function importSomeMonths({ data, scratch }: BenchOptions, name: string): Promise<Project> {
  const inputs = readdirSync(join(data, name)).flatMap((list) =>
    readdirSync(join(data, name, list))
      .sort()
      .filter((_, month) => month % MONTH_STRIDE === 0)
      .map((file) => join(data, name, list, file)),
  );
  const project = new Project(join(scratch, `${name}.skein`), { create: true });
  await using browser = createBrowser();
  await runJob(project, 'import', { inputs }, { browser });
  return project;
}

function memberships(project: Project, name: string): [number, string][] {
  const origins = [...readOrigins(project)];
  if (name === 'r-lists') return origins.map(([document, { path }]) => [document, basename(dirname(path))]);
  if (name !== 'enron-berkeley') return [...readLabels(project)];
  // A line of a .cats file is the kind of category, its number, and how many students chose it. Topics are kind 3.
  return origins.flatMap(([document, { path }]) =>
    Array.from(
      readFileSync(path.replace(/txt$/, 'cats'), 'utf8').matchAll(/^3,(\d+),/gm),
      ([, topic]): [number, string] => [document, `3.${topic}`],
    ),
  );
}
