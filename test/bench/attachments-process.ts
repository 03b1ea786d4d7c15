// Prints the text of the files that it is given, as a process that reads attachments would extract it.
import { readFileSync } from 'node:fs';
import { extractFile } from '../../app/corpus/attachments/extract.ts';

for (const name of process.argv.slice(2))
  process.stdout.write((await extractFile({ name, bytes: readFileSync(name) })).text);
