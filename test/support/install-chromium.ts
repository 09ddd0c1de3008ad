import { spawnSync } from 'node:child_process';
import { CHROMIUM_REMEDY, findChromium } from '../../lab/system/chromium.ts';

const APT = 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium';

export default function setup() {
  const ways = [...(process.getuid?.() === 0 ? [APT] : []), 'npx playwright-core install chromium'];
  for (const line of ways) if (!findChromium()) spawnSync(line, { shell: true, stdio: ['ignore', 'ignore', 2] });
  if (!findChromium()) throw new Error(`The tests need Chromium. ${CHROMIUM_REMEDY}`);
}
