import { addMark } from './marks.ts';
import { addFile } from './attachments.ts';
import { lettersOf } from './fingerprints.ts';
import type { Body, Message } from './message.ts';
import { splitUuencoded } from './uuencode.ts';

const MAX_PLACEHOLDER_LENGTH = 1000;
const MAX_PLACEHOLDER_LETTERS = 400;
const RUN = 12;
const LINK = /(?:https?:\/\/|mailto:|cid:)\S+/g;
const ABOUT_DISPLAY =
  /html|browser|navigateur|navegador|(?:plain.?text|text|web|online) version|e?-?mail (?:client|reader|program)/i;
const PGP_MESSAGE = /^-----BEGIN PGP MESSAGE-----/m;

/** Settles the text of a message in any format. */
export async function completeBody(message: Message): Promise<void> {
  if (message.text.includes('begin ')) {
    const { text, files } = splitUuencoded(message.text);
    message.text = text;
    for (const file of files) {
      addMark(message.mail, 'file-in-body');
      await addFile(message, file, 0);
    }
  }
  if (message.html) message.text = await textOf(message);
  if (message.wrappedBody) {
    // Outside the wrapper is either the same body as plain text, or what a list or a gateway added.
    const wrapped = await textOf(message.wrappedBody);
    if (wrapped.trim() && !mostlyOccurs(lettersOf(wrapped.replace(LINK, '')), lettersOf(message.text)))
      message.text = `${wrapped}\n\n${message.text}`;
  }
  if (message.text.includes('-----BEGIN PGP M') && PGP_MESSAGE.test(message.text))
    addMark(message.mail, 'encrypted');
}

async function textOf({ text, html }: Body): Promise<string> {
  if (!html) return text;
  const isEmpty = text.trim() === '';
  if (!isEmpty && !mayBePlaceholder(text, html)) return text;
  const words = (await import('./html.ts')).htmlToText(html);
  if (isEmpty) return words;
  const [plain, rich] = [text, words].map((body) => lettersOf(body.replace(LINK, '')));
  if (rich.length <= plain.length || (rich.length < 3 * plain.length && mostlyOccurs(plain, rich)))
    return text;
  if (ABOUT_DISPLAY.test(text)) return words;
  // Words of unknown purpose stay, so that a search still finds them.
  return mostlyOccurs(plain, rich) ? text : `${text.trimEnd()}\n\n${words}`;
}

/** A rough look, which spares most short messages the conversion of their HTML. */
function mayBePlaceholder(text: string, html: string): boolean {
  const prose = text.length > 4 * MAX_PLACEHOLDER_LENGTH ? text : text.replace(LINK, '');
  if (prose.length > MAX_PLACEHOLDER_LENGTH) return false;
  const plain = lettersOf(prose);
  if (plain.length > MAX_PLACEHOLDER_LETTERS) return false;
  return ABOUT_DISPLAY.test(prose) || !mostlyOccurs(plain, lettersOf(html.replace(/<[^<>]*>|&#?\w+;/g, '')));
}

/** Compares runs of letters, which serves scripts without spaces too. */
function mostlyOccurs(part: string, whole: string): boolean {
  if (part === '') return whole === '';
  const [needle, haystack] = [part.slice(0, 100 * RUN).toLowerCase(), whole.toLowerCase()];
  const runs = needle.match(new RegExp(`.{1,${RUN}}`, 'g')) ?? [];
  return 3 * runs.filter((run) => haystack.includes(run)).length >= runs.length;
}
