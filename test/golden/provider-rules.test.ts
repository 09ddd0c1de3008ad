import { test } from 'vitest';
import { PROVIDER_RULES } from '../../lab/judge/provider-rules.ts';
import { JUDGE_VERSION } from '../../lab/judge/versions.ts';
import { expectGolden } from './golden.ts';

// Under one version of the judge, `verify` takes a verdict that comes out otherwise for damage.
test('the provider rules are those of this version of the judge', () => {
  const readable = (_key: string, value: unknown) => (value instanceof RegExp ? value.source : value);
  const lines = [...PROVIDER_RULES].flatMap(([dialect, rules]) =>
    rules.map(({ id, source: _source, ...rule }) => `${dialect}/${id} ${JSON.stringify(rule, readable)}`),
  );
  const part = { name: 'judge', revision: JUDGE_VERSION, constant: 'JUDGE_VERSION in lab/judge/versions.ts' };
  expectGolden(part, 'provider-rules', lines);
});
