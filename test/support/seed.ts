// Properties are repeatable and quick. As a fuzz run, MCP_LAB_FUZZ gives each that many seconds, with a new seed.
// MCP_LAB_SEED sets the seed, which a failure prints.
import fc from 'fast-check';

const { MCP_LAB_FUZZ: seconds, MCP_LAB_SEED: seed } = process.env;

fc.configureGlobal({
  seed: Number(seed || (seconds ? Date.now() % 2 ** 31 : 20260728)),
  ...(seconds ? { numRuns: 1e9, interruptAfterTimeLimit: Number(seconds) * 1000 } : { numRuns: 200 }),
});
