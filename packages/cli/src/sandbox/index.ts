import type { Command } from "commander";

export function sandboxCommand(_program: Command): void {}
