// The directions in which the folders may import each other. docs/architecture.md says what each folder does.

/** In each list, a folder imports only from those after it. */
const LAYERS = {
  lab: [
    'cli',
    'site',
    'manual',
    'verify',
    'bench',
    'check',
    'audit',
    'runner',
    'publish',
    'verdicts',
    'report',
    'store',
    'harness',
    'connect',
    'drivers',
    'model',
    'catalogue',
    'judge',
    'recording',
    'cases',
    'system',
    'util',
  ],
  'fixture-server': ['auth', 'transports', 'core', 'behaviours', 'context', 'protocol'],
};

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

const layerRules = Object.entries(LAYERS).flatMap(([root, folders]) => [
  ...folders.map((folder, index) =>
    rule(
      `${root}-${folder}-imports-only-downwards`,
      { path: `^${root}/${folder}/` },
      { path: `^${root}/`, pathNot: `^${root}/(${folders.slice(index).join('|')})/` },
    ),
  ),
  rule(
    `every-file-of-${root}-is-in-a-layer`,
    { path: `^${root}/`, pathNot: `^lab/index\\.ts$|^${root}/(${folders.join('|')})/` },
    {},
  ),
]);

module.exports = {
  forbidden: [
    ...layerRules,
    rule('no-cycles', {}, { circular: true }),
    rule('fixture-stands-alone', { path: '^fixture-server/' }, { path: '^(clients|lab|scripts|test)/' }),
    rule('clients-stand-alone', { path: '^clients/' }, { path: '^(fixture-server|lab|scripts|test)/' }),
    rule(
      'no-client-imports-another',
      { path: '^clients/([^/]+)/' },
      { path: '^clients/[^/]+/', pathNot: '^clients/($1|_shared)/' },
    ),
    rule(
      'engine-names-no-client',
      { path: '^lab/' },
      { path: '^(clients|scripts|test)/', pathNot: '^clients/_shared/' },
    ),
    rule('nothing-imports-cli', { pathNot: '^lab/cli/' }, { path: '^lab/cli/' }),
    rule(
      'judge-does-no-io',
      { path: '^lab/judge/' },
      { reachable: true, path: '^(node:)?(fs|net|https?|child_process|os|dgram|process)($|/)|^lab/system/' },
    ),
    rule('store-and-model-do-not-judge', { path: '^lab/(store|model)/' }, { path: '^lab/judge/judge\\.ts$' }),
    rule('support-needs-no-package', { path: '^lab/publish/support/' }, { reachable: true, path: 'node_modules' }),
  ],
  options: { tsPreCompilationDeps: true, doNotFollow: { path: 'node_modules' }, exclude: '\\.test\\.ts$' },
};
