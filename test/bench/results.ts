export interface Sample {
  readonly seconds: number;
  readonly megabytes?: number;
  readonly requests?: number;
  /** Seconds of processor time, of the command and of the API server. */
  readonly cpu?: number;
  readonly serverCpu?: number;
}

/** A figure and the bound that it must keep. The figure is NaN if it was not measured. */
export interface Target {
  readonly name: string;
  readonly value: number;
  readonly atMost?: number;
  readonly atLeast?: number;
}

export const TENFOLD = "tasks, tenfold input";

export class Results {
  readonly byWork = new Map<string, Map<string, Sample[]>>();

  add(work: string, tool: string, sample: Sample): void {
    const byTool = this.byWork.get(work) ?? new Map();
    this.byWork.set(work, byTool.set(tool, [...(byTool.get(tool) ?? []), sample]));
  }

  values(work: string, tool: string, field: keyof Sample): number[] {
    const samples = this.byWork.get(work)?.get(tool) ?? [];
    return samples.flatMap((sample) => sample[field] ?? []).sort((a, b) => a - b);
  }

  median(work: string, tool: string, field: keyof Sample = "seconds"): number {
    const values = this.values(work, tool, field);
    return (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
  }

  within(work: string, floor: string, atMost: number): Target {
    return { name: `${work}: times ${floor}`, value: this.median(work, "tasks") / this.median(work, floor), atMost };
  }

  faster(work: string, peer: string, atLeast: number): Target {
    const value = this.median(work, peer) / this.median(work, "tasks");
    return { name: `${work}: times as fast as ${peer}`, value, atLeast };
  }

  /** The worst of the rounds. */
  most(work: string, field: "requests" | "megabytes", atMost: number): Target {
    return { name: `${work}: ${field}`, value: this.values(work, "tasks", field).at(-1) ?? NaN, atMost };
  }

  tenfold(work: string): Target[] {
    return (["seconds", "megabytes"] as const).map((field) => ({
      name: `${work}: growth in ${field} at ten times the size`,
      value: this.median(work, TENFOLD, field) / this.median(work, "tasks", field),
      atMost: 12,
    }));
  }
}
