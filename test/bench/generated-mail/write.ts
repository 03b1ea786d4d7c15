import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createMailGenerator } from './messages.ts';

const MESSAGES_IN_A_FILE = 50_000;
const MESSAGES_IN_A_WRITE = 200;

/** Writes `count` messages as mbox files, beginning with the one numbered `first`. */
export function writeMail(folder: string, count: number, first = 0): void {
  const generate = createMailGenerator();
  mkdirSync(folder, { recursive: true });
  for (let start = first; start < first + count; start += MESSAGES_IN_A_FILE) {
    const end = Math.min(start + MESSAGES_IN_A_FILE, first + count);
    const path = join(folder, `mail-${String(start).padStart(8, '0')}.mbox`);
    writeFileSync(path, '');
    for (let index = start; index < end; index += MESSAGES_IN_A_WRITE) {
      const entries = Array.from(
        { length: Math.min(MESSAGES_IN_A_WRITE, end - index) },
        (_, at) =>
          `From - Mon Jan  3 00:00:00 2000\n${generate(index + at).replaceAll('\nFrom ', '\n>From ')}\n`,
      );
      appendFileSync(path, entries.join(''), 'latin1');
    }
  }
}

if (import.meta.main) {
  const [folder, count, first = '0'] = process.argv.slice(2);
  if (!/^\d+$/.test(count) || !/^\d+$/.test(first)) {
    console.error('Usage: node test/bench/generated-mail/write.ts FOLDER COUNT [FIRST]');
    process.exit(2);
  }
  writeMail(folder, Number(count), Number(first));
}
