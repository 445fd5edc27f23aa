import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, describe } from 'vitest';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

const executablePath = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)))
  .find((path) => existsSync(path));

/** Tests in the Chromium on the PATH. Without one they are skipped, unless CI is set. */
export function describeWithBrowser(name: string, body: (browser: () => Browser) => void) {
  const isSkipped = !executablePath && !process.env.CI;
  if (isSkipped) console.warn(`Skipped "${name}": there is no Chromium on the PATH.`);
  describe.skipIf(isSkipped)(name, () => {
    let browser: Browser;
    beforeAll(async () => {
      if (!executablePath) throw new Error('CI needs Chromium on the PATH');
      browser = await chromium.launch({ executablePath });
    });
    afterAll(() => browser?.close());
    body(() => browser);
  });
}
