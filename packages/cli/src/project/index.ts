import type { Command } from "commander";

export function projectCommands(_program: Command): void {}
