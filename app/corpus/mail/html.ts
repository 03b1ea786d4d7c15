import { compile } from 'html-to-text';

const HEADINGS = ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'];
const LINE = { leadingLineBreaks: 1, trailingLineBreaks: 1 };

/** The words of an HTML body. A table row is a line, with its cells kept apart. */
export const htmlToText = compile({
  wordwrap: false,
  // Browsers also show what stands outside <body>.
  baseElements: { selectors: [] },
  // Deeper nesting than this would overflow the stack; the default length would cut text off.
  limits: { maxDepth: 500, maxInputLength: Infinity, ellipsis: '[nested too deeply to show]' },
  formatters: {
    cell(element, walk, builder) {
      walk(element.children, builder);
      builder.addInline(' ');
    },
  },
  selectors: [
    { selector: 'a', options: { ignoreHref: true } },
    { selector: 'img', format: 'skip' },
    { selector: 'title', format: 'skip' },
    { selector: 'head > xml', format: 'skip' },
    { selector: 'body', format: 'block', options: LINE },
    { selector: 'tr', format: 'block', options: LINE },
    { selector: 'td', format: 'cell' },
    { selector: 'th', format: 'cell' },
    ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
  ],
});
