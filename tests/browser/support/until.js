// Waiting for a condition, never for a length of time.

import { setTimeout } from 'node:timers/promises';

/** Long enough for a busy machine. Only a test that fails waits this long. */
export const PATIENCE_MS = 45_000;
const RETRY_MS = 25;

export async function until(check, describe = () => String(check)) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    const result = await check();
    if (result) return result;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${describe()}`);
    await setTimeout(RETRY_MS);
  }
}
