// Results whose size the lab chooses.
import { asArray, asString, dig } from '../protocol/json.ts';
import { textResult } from '../protocol/results.ts';
import { behaviour, ON, onToolCall } from './behaviour.ts';

/** Keeps the first and the last word, which are markers. The size stands beside each, so that no other size can pass for it. */
function shortened(text: string, size: number): string {
  const [first, last] = [text.indexOf(' '), text.lastIndexOf(' ')];
  const [head, tail] = [`${text.slice(0, first)} ${size}`, ` ${size}${text.slice(last)}`];
  return head + text.slice(first, first + size - head.length - tail.length) + tail;
}

export const SIZES = {
  'sized-result': behaviour({
    revision: 1,
    summary:
      "A tool's long text is sent in full at first. If that does not arrive whole, the client is started again with shorter ones, until the largest that does is known within 5%.",
    options: ON,
    start: (_on, fixture) =>
      onToolCall(undefined, async (call, next) => {
        const result = await next(call);
        const text = asString(dig(asArray(result.content)[0], 'text')) ?? '';
        const size = fixture.resultSize;
        return size !== undefined && size < text.length && !result.isError ? textResult(shortened(text, size)) : result;
      }),
  }),
};
