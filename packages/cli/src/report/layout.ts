import { graphlib, layout } from "@dagrejs/dagre";
import type { Box } from "./fold.ts";

export const BOX = { width: 200, height: 46 };
const GAP = 18;
const ROW_WIDTH = 1_100;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A connected part of the graph, at its place on the page. Its own points count from its corner. */
export interface Island extends Point {
  readonly width: number;
  readonly height: number;
  readonly centres: Map<Box, Point>;
  readonly edges: readonly { readonly from: Box; readonly to: Box; readonly bends: readonly Point[] }[];
}

/** Lays out each connected part from left to right, and sets the parts in rows, the largest first. */
export function arrange(boxes: readonly Box[]): Island[] {
  const whole = new graphlib.Graph();
  const names = new Map(boxes.map((box, index) => [box, String(index)]));
  for (const [box, name] of names) {
    whole.setNode(name);
    for (const need of box.needs) whole.setEdge(names.get(need) as string, name);
  }
  const boxNamed = (name: string): Box => boxes[Number(name)] as Box;

  // Dagre's types do not resolve under Node's rules, so its results are annotated here.
  const components: string[][] = graphlib.alg.components(whole);
  const parts = components
    .sort((a, b) => b.length - a.length)
    .map((members) => {
      const graph = new graphlib.Graph().setGraph({ rankdir: "LR", nodesep: 14, edgesep: 6, ranksep: 48 });
      for (const name of members) graph.setNode(name, { ...BOX });
      for (const { v, w } of whole.edges()) if (graph.hasNode(v)) graph.setEdge(v, w, {});
      layout(graph);
      return {
        width: graph.graph().width as number,
        height: graph.graph().height as number,
        centres: new Map(members.map((name) => [boxNamed(name), graph.node(name) as Point])),
        edges: graph.edges().map((edge: { v: string; w: string }) => ({
          from: boxNamed(edge.v),
          to: boxNamed(edge.w),
          bends: (graph.edge(edge).points as Point[]).slice(1, -1),
        })),
      };
    });

  const rowWidth = Math.max(ROW_WIDTH, ...parts.map(({ width }) => width));
  let [x, y, bottom] = [0, 0, 0];
  return parts.map((part) => {
    if (x + part.width > rowWidth) [x, y] = [0, bottom + GAP];
    const island = { ...part, x, y };
    x += part.width + GAP;
    bottom = Math.max(bottom, y + part.height);
    return island;
  });
}
