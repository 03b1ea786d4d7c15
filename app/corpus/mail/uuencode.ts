import type { AttachedFile } from './attachments.ts';

const BEGIN = /^begin [0-7]{3,4} +(\S.*)\n/gm;
const LINE = /([ -`]*)\n/y;
const END = /end[ \t]*(?:\n|$)/y;

/** The text without its uuencoded files. A block that is quoted, cut short or holds prose stays in it. */
export function splitUuencoded(body: string): { text: string; files: AttachedFile[] } {
  const files: AttachedFile[] = [];
  let text = '';
  let kept = 0;
  for (const begin of body.matchAll(BEGIN)) {
    const lines: string[] = [];
    let at = begin.index + begin[0].length;
    for (;;) {
      LINE.lastIndex = at;
      const line = LINE.exec(body)?.[1];
      if (line === undefined || line.length > 4 * Math.ceil(sixBits(line, 0) / 3) + 3) break;
      lines.push(line);
      at = LINE.lastIndex;
    }
    END.lastIndex = at;
    if (!END.test(body)) continue;
    files.push({ name: begin[1].trim(), bytes: Buffer.concat(lines.map(decodeLine)), isUuencoded: true });
    text += body.slice(kept, begin.index);
    kept = END.lastIndex;
  }
  return { text: text + body.slice(kept), files };
}

/** Past the end it is zero, as are the trailing spaces that mail servers strip. */
function sixBits(line: string, at: number): number {
  return (line.charCodeAt(at) - 0x20) & 0x3f;
}

function decodeLine(line: string): Buffer {
  const bytes = Buffer.allocUnsafe(sixBits(line, 0));
  for (let index = 0; index < bytes.length; index++) {
    const at = 1 + index + Math.floor(index / 3);
    const shift = 2 * (index % 3) + 2;
    bytes[index] = (sixBits(line, at) << shift) | (sixBits(line, at + 1) >> (6 - shift));
  }
  return bytes;
}
