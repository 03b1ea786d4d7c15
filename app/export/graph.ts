import type { Point } from '../drawing/geometry.ts';
import { UNFINISHED_NOTICE } from '../protocol/ledger.ts';
import type { Cleared } from './gate.ts';
import { type Markup, markup } from './markup.ts';

const ATTRIBUTES = {
  kind: 'string',
  key: 'string',
  cluster: 'int',
  cluster_name: 'string',
  date: 'string',
  known_label: 'string',
} as const;
type Attribute = keyof typeof ATTRIBUTES;

export interface GraphNode {
  id: string;
  label: string;
  attributes: Partial<Record<Attribute, string | number | null>>;
  /** `#rrggbb` */
  colour: string;
  position?: Point;
}

export interface GraphEdge {
  source: string;
  target: string;
  /** `cites`, or a person's role. */
  kind: string;
  weight: number;
}

/** Streamed, since a large corpus has millions of edges. */
export interface Graph {
  nodes: AsyncIterable<Cleared<GraphNode>>;
  edges: AsyncIterable<Cleared<GraphEdge>>;
  /** Whether an import into the project is unfinished. */
  unfinished?: boolean;
}

const PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n';

function eachAttribute(
  { attributes }: GraphNode,
  write: (name: string, value: string | number) => Markup,
): Markup[] {
  return Object.entries(attributes).flatMap(([name, value]) =>
    value === null || value === '' ? [] : write(name, value),
  );
}

function channelsOf({ colour }: GraphNode): number[] {
  return [...Buffer.from(colour.slice(1), 'hex')];
}

/** Version 1.2, which both Gephi and networkx read. */
export async function* toGexf({ nodes, edges, unfinished }: Graph): AsyncIterable<string> {
  const declared = Object.entries(ATTRIBUTES).map(
    ([name, type]) =>
      markup`<attribute id="${name}" title="${name}" type="${type === 'int' ? 'integer' : type}"/>`,
  );
  yield (
    PROLOGUE +
    markup`<gexf xmlns="http://www.gexf.net/1.2draft" xmlns:viz="http://www.gexf.net/1.2draft/viz" version="1.2">
${unfinished && markup`<meta><description>${UNFINISHED_NOTICE}</description></meta>\n`}<graph defaultedgetype="directed" mode="static">
<attributes class="node" mode="static">${declared}</attributes>
<nodes>\n`.source
  );
  for await (const node of nodes) {
    const values = eachAttribute(node, (name, value) => markup`<attvalue for="${name}" value="${value}"/>`);
    const [r, g, b] = channelsOf(node);
    // Gephi's y grows upwards.
    const place =
      node.position && markup`<viz:position x="${node.position.x}" y="${-node.position.y}" z="0"/>`;
    yield markup`<node id="${node.id}" label="${node.label}"><attvalues>${values}</attvalues><viz:color r="${r}" g="${g}" b="${b}" a="1"/>${place}</node>\n`
      .source;
  }
  yield '</nodes>\n<edges>\n';
  let id = 0;
  for await (const { source, target, kind, weight } of edges) {
    yield markup`<edge id="${id++}" source="${source}" target="${target}" label="${kind}" weight="${weight}"/>\n`
      .source;
  }
  yield '</edges>\n</graph>\n</gexf>\n';
}

export async function* toGraphml({ nodes, edges, unfinished }: Graph): AsyncIterable<string> {
  const key = (id: string, owner: string, name: string, type: string): Markup =>
    markup`<key id="${id}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`;
  const data = (name: string, value: string | number): Markup => markup`<data key="${name}">${value}</data>`;
  const ofNodes = { ...ATTRIBUTES, label: 'string', x: 'double', y: 'double', r: 'int', g: 'int', b: 'int' };
  const keys = Object.entries(ofNodes).map(([name, type]) => key(name, 'node', name, type));
  yield (
    PROLOGUE +
    markup`<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
${keys}${key('role', 'edge', 'label', 'string')}${key('weight', 'edge', 'weight', 'double')}<graph edgedefault="directed">${unfinished && markup`<desc>${UNFINISHED_NOTICE}</desc>`}\n`
      .source
  );
  for await (const node of nodes) {
    const colour = channelsOf(node).map((level, at) => data('rgb'[at], level));
    const place = node.position && [data('x', node.position.x), data('y', -node.position.y)];
    yield markup`<node id="${node.id}">${data('label', node.label)}${eachAttribute(node, data)}${colour}${place}</node>\n`
      .source;
  }
  for await (const { source, target, kind, weight } of edges) {
    yield markup`<edge source="${source}" target="${target}">${data('role', kind)}${data('weight', weight)}</edge>\n`
      .source;
  }
  yield '</graph>\n</graphml>\n';
}
