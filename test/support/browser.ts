import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe } from 'vitest';
import { findChromium, launchChromium } from './chromium.js';

/**
 * Tests in the Chromium on the PATH. Without one they are skipped, or with
 * GRIDMOVES_REQUIRE_BROWSER=1 they fail.
 */
export function describeWithBrowser(name: string, body: (browser: () => Browser) => void) {
  const isSkipped = !findChromium() && process.env.GRIDMOVES_REQUIRE_BROWSER !== '1';
  if (isSkipped) console.warn(`Skipped "${name}": there is no Chromium on the PATH.`);
  describe.skipIf(isSkipped)(name, () => {
    let browser: Browser;
    beforeAll(async () => {
      browser = await launchChromium();
    });
    afterAll(() => browser?.close());
    body(() => browser);
  });
}
