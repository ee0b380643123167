import { randomInt } from "node:crypto";
import { createServer } from "node:net";
import { ProcessFailed } from "./process.ts";

const ATTEMPTS = 5;

/**
 * A loopback port that is free now. It lies below the ephemeral range, so no outgoing connection takes it while a
 * server starts or restarts.
 */
export function freePort(): Promise<number> {
  const port = randomInt(15_000, 32_000);
  return new Promise((resolve, reject) => {
    const probe = createServer()
      .on("error", (error: NodeJS.ErrnoException) =>
        error.code === "EADDRINUSE" ? resolve(freePort()) : reject(error),
      )
      .listen(port, "127.0.0.1", () => probe.close(() => resolve(port)));
  });
}

/** Calls `start` again when its server lost the race for a port that `freePort` gave it. */
export async function retryOnTakenPort<T>(start: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await start();
    } catch (error) {
      const taken = error instanceof ProcessFailed && /address already in use/i.test(error.result.stderr);
      if (!taken || attempt === ATTEMPTS) throw error;
    }
  }
}
