import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import type { Root } from "../root/root.ts";

/** A line of `/proc/self/mountinfo`. */
export interface Mount {
  readonly id: string;
  readonly parent: string;
  readonly device: string;
  /** What it shows of its file system. */
  readonly subtree: string;
  readonly point: string;
  readonly options: readonly string[];
  readonly propagation: readonly string[];
}

export function readMounts(root: Root): Mount[] {
  const lines = readFileSync(join(root.directory, "proc/self/mountinfo"), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => {
    const words = line.slice(0, line.indexOf(" - ")).split(" ").map(unescapeOctal);
    const [id = "", parent = "", device = "", subtree = "", point = "", options = "", ...tags] = words;
    const propagation = tags.flatMap((tag) =>
      tag.startsWith("shared:") ? "shared" : tag.startsWith("master:") ? "slave" : [],
    );
    return { id, parent, device, subtree, point, options: options.split(","), propagation };
  });
}

/** The mount through which a path is reached. Others may lie hidden beneath it. */
export function mountOver(mounts: readonly Mount[], hostPath: string): Mount | undefined {
  const ids = new Set(mounts.map(({ id }) => id));
  const onTheWay = mounts
    .filter(({ point }) => join(hostPath, "/").startsWith(join(point, "/")))
    .sort((a, b) => a.point.length - b.point.length);
  const descend = (from: Mount): Mount => {
    const next = onTheWay.find(({ id, parent }) => parent === from.id && id !== from.id);
    return next ? descend(next) : from;
  };
  const top = onTheWay.find(({ id, parent }) => parent === id || !ids.has(parent));
  return top && descend(top);
}

/** Whether a mount shows the very directory or file that is at a path. */
export function shows(mounts: readonly Mount[], { device, subtree }: Mount, hostPath: string): boolean {
  const over = mountOver(mounts, hostPath);
  return over?.device === device && join(over.subtree, relative(over.point, hostPath)) === subtree;
}

function unescapeOctal(word: string): string {
  return word.replace(/\\([0-7]{3})/g, (_, digits) => String.fromCharCode(Number.parseInt(digits, 8)));
}
