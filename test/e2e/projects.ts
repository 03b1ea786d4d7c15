import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from './app.ts';

const SUBJECTS = {
  orchard: 'apple pear harvest pruning blossom cider graft ladder basket frost',
  harbour: 'crane vessel berth cargo tide pilot anchor customs ferry quay',
  theatre: 'stage curtain rehearsal costume ticket lighting actor script balcony encore',
};

/** A labelled table of `count` documents on three plain subjects, each citing the last of its own subject. */
export function writeTable(folder: string, count = 90) {
  const subjects = Object.entries(SUBJECTS);
  const rows = Array.from({ length: count }, (_, row) => {
    const [label, vocabulary] = subjects[row % subjects.length];
    const words = vocabulary.split(' ').filter((_, word) => (row + word * word) % 7 > 1);
    return `d${row},Note ${row},${words.join(' ')}. Entry ${row}.,${label}`;
  });
  const citations = rows.slice(subjects.length).map((_, row) => `d${row + subjects.length},d${row}`);
  const documents = path.join(folder, 'documents.csv');
  const links = path.join(folder, 'links.csv');
  writeFileSync(documents, ['id,title,text,label', ...rows].join('\n'));
  writeFileSync(links, ['source,target', ...citations].join('\n'));
  return { documents, links };
}

export async function runSkein(...args: string[]) {
  return (await promisify(execFile)(process.execPath, [path.join(ROOT, 'bin/skein.js'), ...args])).stdout;
}

/** A project of 90 documents, made by the command line. */
export async function makeProject(folder: string, name = 'notes.skein') {
  const project = path.join(folder, name);
  const { documents, links } = writeTable(folder);
  await runSkein('import', project, documents, '--links', links);
  return project;
}
