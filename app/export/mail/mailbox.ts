import { promisify } from 'node:util';
import type { Cleared } from '../gate.ts';

export interface MailFile {
  /** Safe, and with its extension. */
  name: string;
  bytes: Buffer;
  date: number | null;
  /** The `From ` line that it had in its mbox. */
  separator?: string;
}

type Messages = AsyncIterable<Cleared<MailFile>>;

/** The old way to say where a message came through. It lets an import know the file, and changes no message. */
const MARK = ' remote from skein-export';
/** Every reader of mbox takes this for a separator; git's, which patches quote, is left out. */
const USUAL_SEPARATOR = /^From (?![0-9a-f]{40} )\S[^\r\n]* \d\d?:\d\d[^\r\n]*\d{4}[^\r\n]*/;

function asctime(date: number): string {
  const [weekday, day, month, year, time] = new Date(date).toUTCString().split(/,? /);
  return `${weekday} ${month} ${day} ${time} ${year}`;
}

/** As mboxrd, whose quoting of `From ` lines can be taken away again. */
export async function* toMbox(messages: Messages, warning?: string): AsyncIterable<Buffer> {
  let mark = warning ? `${MARK} (${warning})` : MARK;
  for await (const { bytes, date, separator } of messages) {
    const text = bytes.toString('latin1');
    // A file with one message may begin with a separator too.
    const own = /^From (?![ \t]*:).*\r?\n/.exec(text)?.[0] ?? '';
    const line = USUAL_SEPARATOR.exec(separator ?? own)?.[0] ?? `From MAILER-DAEMON ${asctime(date ?? 0)}`;
    const quoted = text.slice(own.length).replace(/\n(?=>*From )/g, '\n>');
    const start = line.replace(mark ? / remote from .*/ : / remote from skein-export.*/, '');
    yield Buffer.from(`${start}${mark}\n${quoted}${quoted.endsWith('\n') ? '' : '\n'}\n`, 'latin1');
    mark = '';
  }
}

/** Numbered, so that no two share a name. Each is asked for when the one before has been written. */
export async function* toZip(messages: Messages, warning?: string): AsyncIterable<Buffer> {
  const { default: ZipStream } = await import('zip-stream');
  const zip = new ZipStream({ comment: warning });
  const add = promisify(zip.entry.bind(zip));
  async function fill(): Promise<void> {
    let number = 0;
    for await (const { name, bytes, date } of messages) {
      const numbered = `skein-${String(++number).padStart(6, '0')} ${name}`;
      await add(bytes, { name: numbered, date: new Date(date ?? 0), mode: 0o600 });
    }
    zip.finalize();
  }
  fill().catch((error: unknown) => zip.destroy(error as Error));
  yield* zip as AsyncIterable<Buffer>;
}
