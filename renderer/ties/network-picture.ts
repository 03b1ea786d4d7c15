import { distance, type Point } from '../../app/drawing/geometry.ts';
import {
  CATEGORY_COLOURS,
  categoryColour,
  mixColours,
  NEUTRAL,
  type Scheme,
} from '../../app/drawing/palette.ts';
import type { NetworkNode, TieNetwork } from '../../app/protocol/ties.ts';
import type { Picture } from '../map/painter.ts';

type Dot = Picture['dots'][number] & { node: NetworkNode };
type PlacedName = Point & { node: NetworkNode };
type Arrow = Picture['lines'][number] & {
  sender: NetworkNode;
  recipient: NetworkNode;
  messages: number;
};

const MARGIN = { x: 70, y: 30 };
const LABEL = { letterWidth: 6, height: 13 };
/** The two directions of a tie run side by side. */
const SIDESTEP = 2.5;
const PAPER: Record<Scheme, string> = { light: '#ffffff', dark: '#1a1d21' };

export function communityColour(community: number, scheme: Scheme): string {
  return community < CATEGORY_COLOURS ? categoryColour(community, scheme) : NEUTRAL[scheme];
}

/** With a `focus`, only that node's ties are drawn, and those who have none with it fade. */
export function drawNetwork(
  { nodes, edges }: TieNetwork,
  { width, height, scheme, focus }: { width: number; height: number; scheme: Scheme; focus?: string },
): { width: number; height: number; dots: Dot[]; lines: Arrow[]; lit: Dot[] } {
  const focused = nodes.findIndex(({ key }) => key === focus);
  const shown = edges.filter(({ from, to }) => focused < 0 || from === focused || to === focused);
  const reached = new Set([focused, ...shown.flatMap(({ from, to }) => [from, to])]);
  const isLit = (at: number): boolean => focused < 0 || reached.has(at);
  const dots = nodes.map((node, at) => ({
    node,
    x: MARGIN.x + node.x * (width - 2 * MARGIN.x),
    y: MARGIN.y + node.y * (height - 2 * MARGIN.y),
    radius: 4 + 10 * Math.sqrt(node.messages / nodes[0].messages),
    colour: mixColours(communityColour(node.community, scheme), PAPER[scheme], isLit(at) ? 0 : 0.8),
  }));
  const lines = shown.toReversed().map(({ from, to, messages }) => {
    const strength = Math.sqrt(messages / shown[0].messages);
    const [start, end] = [dots[from], dots[to]];
    const length = Math.max(distance(start, end), 1);
    const [dx, dy] = [(end.x - start.x) / length, (end.y - start.y) / length];
    const beside = ({ x, y }: Point, along: number): Point => ({
      x: x + dx * along - dy * SIDESTEP,
      y: y + dy * along + dx * SIDESTEP,
    });
    return {
      from: beside(start, start.radius),
      to: beside(end, 3 - end.radius),
      width: 1.5 + 4 * strength,
      colour: mixColours(start.colour, PAPER[scheme], (focused < 0 ? 0.75 : 0.4) * (1 - strength)),
      arrow: true,
      capped: false,
      sender: start.node,
      recipient: end.node,
      messages,
    };
  });
  return { width, height, dots, lines, lit: dots.filter((_, at) => isLit(at)) };
}

/** Under its dot, or else above. A name that would cover an earlier one either way is left out. */
export function placeNames(dots: Dot[]): PlacedName[] {
  const placed: PlacedName[] = [];
  const overlap = (a: PlacedName, b: PlacedName): boolean =>
    Math.abs(a.y - b.y) < LABEL.height &&
    Math.abs(a.x - b.x) < ((a.node.name.length + b.node.name.length) * LABEL.letterWidth) / 2;
  for (const { x, y, radius, node } of dots) {
    const free = [y + radius + 11, y - radius - 4]
      .map((baseline) => ({ x, y: baseline, node }))
      .find((name) => !placed.some((other) => overlap(name, other)));
    if (free) placed.push(free);
  }
  return placed;
}
