import Graph from 'graphology';
import Sigma from 'sigma';
import { NodePointProgram } from 'sigma/rendering';
import type { Point } from '../../app/drawing/geometry.ts';

/** In pixels of the pane. Later dots lie on top. */
export interface Picture {
  width: number;
  height: number;
  dots: (Point & { radius: number; colour: string })[];
  lines: { from: Point; to: Point; width: number; colour: string; arrow: boolean; capped: boolean }[];
}

export interface Painter {
  paint: (picture: Picture) => void;
  dispose: () => void;
}

/** Leaves room between the tip of an arrow and the node that it points at. */
const END_RADIUS = 4;

/** Throws where there is no WebGL. After `onLost`, the painter is of no more use. */
export function createPainter(container: HTMLElement, onLost: () => void): Painter {
  const sigma = new Sigma(new Graph(), container, {
    // Points are not instanced, which makes them many times faster than circles under software GL.
    nodeProgramClasses: { circle: NodePointProgram },
    renderLabels: false,
    stagePadding: 0,
    minEdgeThickness: 1,
    allowInvalidContainer: true,
  });
  const listening = new AbortController();
  container.addEventListener('webglcontextlost', onLost, { capture: true, signal: listening.signal });
  return {
    paint(picture) {
      sigma.setCustomBBox({ x: [0, picture.width], y: [-picture.height, 0] });
      sigma.setGraph(graphOf(picture));
    },
    dispose() {
      listening.abort();
      sigma.kill();
    },
  };
}

/** Sigma's y grows upwards. */
function graphOf({ dots, lines }: Picture): Graph {
  const graph = new Graph({ type: 'directed' });
  dots.forEach(({ x, y, radius, colour }, index) =>
    graph.addNode(index, { x, y: -y, size: radius, color: colour }),
  );
  lines.forEach(({ from, to, width, colour, arrow, capped }, index) => {
    const [source, target] = [from, to].map(({ x, y }, end) =>
      graph.addNode(`line ${index} ${end}`, {
        x,
        y: -y,
        size: END_RADIUS,
        color: capped ? colour : '#00000000',
      }),
    );
    graph.addEdge(source, target, { size: width, color: colour, type: arrow ? 'arrow' : 'line' });
  });
  return graph;
}
