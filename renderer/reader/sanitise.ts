import DOMPurify from 'dompurify';

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
const STYLE =
  'body{margin:14px;font:14px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}img{max-width:100%}a[title]{text-decoration:underline dotted}';

DOMPurify.addHook('afterSanitizeAttributes', (element) => {
  // A link keeps its address as a tooltip, since where it led may be evidence.
  const address = element.getAttribute('href');
  if (address !== null) element.setAttribute('title', address);
  element.removeAttribute('href');
  if (!element.getAttribute('src')?.startsWith('data:image/')) element.removeAttribute('src');
});

/** A whole page for a sandboxed frame, in which nothing runs, loads or leads anywhere. */
export function toInertPage(html: string): string {
  const body = DOMPurify.sanitize(html, {
    USE_PROFILES: { html: true },
    FORCE_BODY: true,
    FORBID_TAGS: ['form', 'input', 'button', 'select', 'textarea', 'audio', 'video', 'source', 'track'],
    FORBID_ATTR: ['srcset', 'background', 'poster'],
  });
  const head = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><style>${STYLE}</style>`;
  return `<!doctype html><html><head>${head}</head><body>${body}</body></html>`;
}
