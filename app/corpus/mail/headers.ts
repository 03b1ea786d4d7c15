/** The values of a message's headers by lower-case name, unfolded but not decoded. */
export type Headers = Map<string, string[]>;

const MAIL_FIELDS = new Set(
  (
    'from to cc subject date message-id received return-path delivered-to mime-version content-type sender ' +
    'reply-to in-reply-to references newsgroups status x-mozilla-status x-gm-thrid x-from x-unsent'
  ).split(' '),
);

const FIELD_NAME = /([!-9;-~]{1,200})[ \t]{0,20}:/y;

export function addHeader(headers: Headers, name: string, value: string): void {
  const values = headers.get(name);
  if (values) values.push(value);
  else headers.set(name, [value]);
}

/** Calls `visit` for each field until it returns true. Returns the offset of the first line that is no field. */
function scanFields(text: string, visit: (name: string, from: number, to: number) => boolean): number {
  let start = 0;
  for (;;) {
    FIELD_NAME.lastIndex = start;
    const match = FIELD_NAME.exec(text);
    if (!match) return start;
    const from = FIELD_NAME.lastIndex;
    start = from;
    do start = text.indexOf('\n', start) + 1 || text.length;
    while (text[start] === ' ' || text[start] === '\t');
    if (visit(match[1].toLowerCase(), from, start)) return start;
  }
}

export function isMailField(name: string): boolean {
  return MAIL_FIELDS.has(name);
}

/** The offset of the first line that is no field. */
export function fieldsEnd(text: string): number {
  return scanFields(text, () => false);
}

/** The headers at the start of a text, and the offset at which they end. */
export function readHeaders(text: string): { headers: Headers; end: number } {
  const headers: Headers = new Map();
  const end = scanFields(text, (name, from, to) => {
    const value = text.slice(from, to).trim();
    addHeader(headers, name, value.includes('\n') ? value.replace(/\r?\n/g, '') : value);
    return false;
  });
  return { headers, end };
}

/** Whether the text starts with headers, of which at least `needed` are among those that mail has. */
export function looksLikeMessage(text: string, needed = 2): boolean {
  const found = new Set<string>();
  scanFields(text, (name) => MAIL_FIELDS.has(name) && found.add(name).size >= needed);
  return found.size >= needed;
}
