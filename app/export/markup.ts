/** HTML or XML that is safe to write. Only `markup` and a program's own constants should make one. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};
const NOT_IN_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

export function legalInXml(text: string): string {
  return text.replace(NOT_IN_XML, '\ufffd');
}

function render(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.map(render).join('');
  return legalInXml(String(content)).replace(/[&<>"']/g, (character) => ESCAPES[character]);
}

/** A template in which every value is text unless it is `Markup`, so that escaping cannot be forgotten. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.map((part, at) => part + render(values[at])).join(''));
}
