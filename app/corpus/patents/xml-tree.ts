import { decodeHTMLStrict } from 'entities';
import { SaxesParser } from 'saxes';

export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
}

const DEEPEST = 200;

/** The office's DTDs define the ISO entities, which HTML also has. The DTDs themselves are never fetched. */
const ENTITIES = new Proxy<Record<string, string>>(
  {},
  { get: (_, name) => decodeHTMLStrict(`&${String(name)};`) },
);

/** The root of one XML document, without the elements named in `skipped`. Throws where it is not well formed. */
export function parseTree(xml: string, skipped: Set<string>): Element {
  const top: Element = { name: '', attributes: {}, children: [] };
  const open = [top];
  const parser = new SaxesParser();
  parser.ENTITIES = ENTITIES;
  const addText = (text: string): void => void open.at(-1)?.children.push(text);
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, children: [] };
    if (!skipped.has(name)) open.at(-1)?.children.push(element);
    if (open.push(element) > DEEPEST) parser.fail('elements are nested too deeply.');
  });
  parser.on('closetag', () => open.pop());
  parser.write(xml).close();
  return top.children.find((child) => typeof child !== 'string') ?? top;
}

/** The elements with one of these names, at any depth, that are not inside one another. */
export function descendants(element: Element | undefined, ...names: string[]): Element[] {
  return (element?.children ?? []).flatMap((child) => {
    if (typeof child === 'string') return [];
    return names.includes(child.name) ? [child] : descendants(child, ...names);
  });
}

/** Takes the elements with this name out of the tree, so that later searches pass over them. */
export function detach(element: Element, name: string): Element[] {
  const children = element.children.filter((child) => typeof child !== 'string');
  const found = children.filter((child) => child.name === name);
  if (found.length === 0) return children.flatMap((child) => detach(child, name));
  element.children = element.children.filter((child) => typeof child === 'string' || child.name !== name);
  return found;
}

const BLOCKS = new Set(['p', 'claim-text', 'li', 'br', 'heading', 'entry']);

function rawText(node: Element | string): string {
  if (typeof node === 'string') return node;
  const text = node.children.map(rawText).join('');
  return BLOCKS.has(node.name) ? ` ${text} ` : text;
}

export function textOf(element: Element | undefined): string {
  return element ? rawText(element).replace(/\s+/g, ' ').trim() : '';
}

/** The text of the first descendant with this name. */
export function textAt(element: Element | undefined, name: string): string {
  return textOf(descendants(element, name).at(0));
}
