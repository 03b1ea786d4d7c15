import type { NamedFile } from '../../protocol/attachments.ts';
import { looksLikeMessage } from '../mail/headers.ts';
import { startsMbox } from '../mail/mbox.ts';
import { packingOf } from '../sources/archive.ts';

export const PICTURE_TYPES = ['png', 'jpg', 'gif', 'tiff', 'bmp', 'webp'] as const;

const HEAD_BYTES = 8192;

/* eslint-disable no-control-regex -- signatures are bytes */
const SIGNATURES = Object.entries({
  pdf: /^%PDF-/,
  rtf: /^\s*\{\\rtf/,
  png: /^\x89PNG/,
  jpg: /^\xff\xd8\xff/,
  gif: /^GIF8[79]a/,
  tiff: /^(?:II\*\0|MM\0\*)/,
  bmp: /^BM.{4}\0{4}/s,
  webp: /^RIFF.{4}WEBP/s,
  tnef: /^\x78\x9f\x3e\x22/,
  // Word 2, and Excel 2 to 4.
  doc: /^\xdb\xa5-\0/,
  xls: /^\x09[\0\x02\x04][\x04\x06]\0..\x10\0/s,
  pst: /^!BDN/,
  rar: /^Rar!\x1a/,
  wpd: /^\xffWPC/,
  heic: /^\0\0\0.ftyp(?:hei|mif1)/s,
});

/** Text has none of these, but for a stray one. */
const CONTROLS = /[\0-\x08\x0e-\x19\x1c-\x1f]/g;

const TEXT_SIGNATURES = Object.entries({
  ics: /^\s*BEGIN:VCALENDAR/i,
  vcf: /^\s*BEGIN:VCARD/i,
  html: /^\s*(?:<[?!][^>]*>\s*)*<(?:!doctype html|(?:html|head|body|meta|title|table|div|p|span|font|br|h\d|style)[\s/>])/i,
  xml: /^\s*<\?xml/,
});

const PACKINGS = { gzip: 'gz', bzip2: 'bz2', xz: 'xz', '7z': '7z', tar: 'tar' };

const ZIP_PARTS = Object.entries({
  docx: /^word\/document\d*\.xml$/i,
  xlsx: /^xl\/workbook\.(?:xml|bin)$/i,
  pptx: /^ppt\/presentation\.xml$/i,
});

const OPEN_DOCUMENTS = Object.entries({
  odt: 'text',
  ods: 'spreadsheet',
  odp: 'presentation',
  odg: 'graphics',
});

const STREAMS = Object.entries({
  msg: /^__properties_version1\.0$/,
  doc: /^worddocument$/,
  xls: /^(?:work)?book$/,
  ppt: /^powerpoint document$/,
});

export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/**
 * A file's usual extension, told from its content, or '' where it is unknown. The name counts only where the content
 * leaves it open: for CSV, and for an Office file that is locked or of which `bytes` is only the start.
 */
export async function typeOf(file: NamedFile): Promise<string> {
  const bytes = bufferOf(file.bytes);
  const named = /\.([a-z\d]{1,8})$/i.exec(file.name.trim())?.[1].toLowerCase() ?? '';
  const head = bytes.toString('latin1', 0, HEAD_BYTES);
  const signed = SIGNATURES.find(([, signature]) => signature.test(head));
  if (signed) return signed[0];
  const packing = packingOf(bytes);
  if (packing === 'zip') return zipType(bytes, head, named);
  if (packing) return PACKINGS[packing];
  if (head.startsWith('\xd0\xcf\x11\xe0')) return compoundType(bytes, named);
  // Viewers accept a PDF after up to a kilobyte of anything.
  if (/^.{1,1024}?%PDF-\d\.\d\s+(?:%[^\r\n]*\s+)*\d+ \d+ obj/s.test(head) && !looksLikeMessage(head))
    return 'pdf';
  return bytes.length === 0 ? '' : textType(bytes, head, named);
}

/** Text in UTF-16 that lacks a byte order mark, as far as Latin letters give it away. */
export function unmarkedUtf16(bytes: Buffer): string | undefined {
  const start = bytes.toString('latin1', 0, 16);
  if (/^(?:[\t-\xfd]\0){4}/.test(start)) return 'utf-16le';
  return /^(?:\0[\t-\xfd]){4}/.test(start) ? 'utf-16be' : undefined;
}

function textType(bytes: Buffer, head: string, named: string): string {
  const wide = head.startsWith('\xff\xfe')
    ? 'utf-16le'
    : head.startsWith('\xfe\xff')
      ? 'utf-16be'
      : unmarkedUtf16(bytes);
  const decoded = wide ? new TextDecoder(wide).decode(bytes.subarray(0, HEAD_BYTES)) : head;
  const text = decoded.replace(/^\xef\xbb\xbf|(?<!\0)\0+$/g, '');
  if (text === '' || (text.match(CONTROLS)?.length ?? 0) > text.length / 100) return '';
  const signed = TEXT_SIGNATURES.find(([, signature]) => signature.test(text));
  if (signed) return signed[0];
  if (!wide && text.startsWith('From ') && startsMbox(text)) return named === 'eml' ? 'eml' : 'mbox';
  if (!wide && named !== 'txt' && (looksLikeMessage(text) || /^MIME-Version:/i.test(text))) return 'eml';
  if (/^html?$/.test(named) && /<\/?\w+[\s/>]/.test(text)) return 'html';
  return named === 'csv' || named === 'tsv' ? 'csv' : 'txt';
}

async function zipType(bytes: Buffer, head: string, named: string): Promise<string> {
  const { listParts } = await import('./formats/zip-parts.ts');
  const names = await listParts(bytes).then(
    (parts) => [...parts.keys()],
    () => undefined,
  );
  const stated = /^.{30}mimetype.{0,64}?application\/vnd\.oasis\.opendocument\.([a-z]+)/s.exec(head)?.[1];
  const open = OPEN_DOCUMENTS.find(([, kind]) => kind === stated);
  if (open) return open[0];
  if (!names) return officeType(named) ?? 'zip';
  if (names.includes('content.xml') && names.includes('META-INF/manifest.xml'))
    return OPEN_DOCUMENTS.some(([type]) => type === named) ? named : 'odt';
  return ZIP_PARTS.find(([, part]) => names.some((name) => part.test(name)))?.[0] ?? 'zip';
}

function officeType(named: string): string | undefined {
  if (/^od[tspg]$/.test(named)) return named;
  return { do: 'docx', xl: 'xlsx', pp: 'pptx', po: 'pptx' }[
    /^(do|xl|pp|po)[cst][xmb]?$/.exec(named)?.[1] ?? ''
  ];
}

async function compoundType(bytes: Buffer, named: string): Promise<string> {
  const { CompoundFile } = await import('./formats/compound-file.ts');
  let names: string[] = [];
  try {
    names = new CompoundFile(bytes).names();
  } catch {
    // Its reader will report the damage.
  }
  if (names.includes('encryptedpackage')) return officeType(named) ?? 'docx';
  const found = STREAMS.find(([, stream]) => names.some((name) => stream.test(name)));
  if (found) return found[0];
  return named === 'msg' ? named : (officeType(named)?.slice(0, 3) ?? '');
}
