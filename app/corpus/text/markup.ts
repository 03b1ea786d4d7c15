const ELEMENTS =
  'a|area|b|base|big|blockquote|body|br|center|div|em|font|form|h[1-6]|head|hr|html|i|iframe|img|input|li|link|map|meta|nobr|noscript|ol|option|p|pre|script|select|small|span|strong|style|sub|sup|table|tbody|td|th|thead|title|tr|tt|u|ul|[ovw]:\\w+|!doctype';

/** A style sheet or script, a tag, or an entity. None reads past the next `<`, so a text takes linear time. */
const MARKUP = new RegExp(
  `<(?:style|script)\\b[^<>]*>\\s*(?:<!--)?[^<]*|</?(?:${ELEMENTS})(?:\\s[^<>]*|/)?>|&(?:nbsp|amp|quot|[lg]t|copy|reg|[lr][sd]quo|[mn]dash|middot|bull|#x?[\\da-f]{1,6});`,
  'iy',
);

/** The length of the HTML that starts here, or 0. Archives often label an HTML body as plain text. */
export function markupAt(text: string, at: number): number {
  MARKUP.lastIndex = at;
  return MARKUP.test(text) ? MARKUP.lastIndex - at : 0;
}
