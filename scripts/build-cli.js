/** Makes dist/cli/main.js ready to run. */
import { chmodSync } from 'node:fs';

chmodSync('dist/cli/main.js', 0o755);
