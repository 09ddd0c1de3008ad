import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringsIn } from '../../fixture-server/protocol/json.ts';
import { madeOf } from '../../test/support/arbitraries.ts';
import { render, renderText, unknownPlaceholders } from './template.ts';

const anyText = madeOf('{{', '}}', '{', '}', '{{url}}', '{{args}}', 'url', 'constructor', '$&', '$1', '"', '\\', '\n');

test('a value is put in as it is, whatever it holds', () => {
  const literal = madeOf('a', ' ', '$&', '"', '\\', '\n', '}');
  fc.assert(
    fc.property(fc.array(literal), anyText, fc.array(anyText), (literals, url, args) => {
      expect(renderText(literals.join('{{url}}'), { url, args })).toBe(literals.join(url));
      expect(renderText(literals.join('{{args}}'), { url, args })).toBe(literals.join(args.join(' ')));
    }),
  );
});

test('a whole placeholder keeps its type, a list is spliced, and a missing value takes its place with it', () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue()), fc.array(anyText), (env, args) => {
      const template = { env: '{{env}}', url: '{{url}}', list: ['a', '{{args}}', '{{url}}', 1] };
      expect(render(template, { env, args })).toStrictEqual({ env, list: ['a', ...args, 1] });
    }),
  );
});

test('a template that passes the check asks for no value that is not known', () => {
  const known = ['url', 'args'];
  fc.assert(
    fc.property(fc.oneof(anyText, fc.array(anyText), fc.dictionary(fc.string(), anyText)), (template) => {
      const asked: unknown[] = [];
      const rendered = render(template, new Proxy({}, { get: (_values, name) => String(asked.push(name)) }));
      expect(stringsIn(rendered)).toHaveLength(stringsIn(template).length);
      if (unknownPlaceholders(template, known, []).length === 0) expect(known).toEqual(expect.arrayContaining(asked));
    }),
  );
});
