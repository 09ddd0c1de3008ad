// Checks on the tools that the model was offered.
import { z } from 'zod';
import { dig } from '../../../fixture-server/protocol/json.ts';
import type { OfferedTool } from '../../recording/events.ts';
import { plural, thousands } from '../../util/text.ts';
import { listedTool } from '../lint/headers.ts';
import { compareSchemas, makesRequired } from '../schema/compare.ts';
import type { SchemaChange } from '../verdict.ts';
import type { View } from '../view.ts';
import { check, met, metIfFinished, unmet } from './check.ts';

const oneTool = z.strictObject({ tool: z.string() });

/** Each time that a tool was offered. */
function offers(view: View, tool: string): (OfferedTool & { seq: number })[] {
  return view.turns.flatMap(({ seq, tools }) =>
    tools.filter(({ fixtureName }) => fixtureName === tool).map((each) => ({ ...each, seq })),
  );
}

export const OFFER_CHECKS = {
  offered: check({
    revision: 1,
    summary: '`tool` is offered to the model.',
    options: oneTool,
    run(view, { tool }) {
      const [first] = offers(view, tool);
      return first ? met(first) : unmet('it was not offered', ...view.turns.slice(-1));
    },
  }),

  withheld: check({
    revision: 1,
    summary: '`tool` is listed, and is neither offered to the model nor called.',
    options: oneTool,
    run(view, { tool }) {
      const [offer, call] = [offers(view, tool)[0], view.calls(tool)[0]];
      if (offer) return unmet('it was offered to the model', offer);
      if (call) return unmet('it was called', call);
      return listedTool(view, tool) ? metIfFinished(view, ...view.turns.slice(-1)) : unmet('it was never listed');
    },
  }),

  withdrawn: check({
    revision: 1,
    summary: "`tool` is no longer in the model's last request, though other tools of the fixture are.",
    options: oneTool,
    run(view, { tool }) {
      const last = view.turns.findLast(({ toolCount }) => toolCount > 0);
      if (!last || last.tools.length === 0) return unmet('no tool of the server was offered at the end');
      return last.tools.some(({ fixtureName }) => fixtureName === tool)
        ? unmet('it was still offered', last)
        : metIfFinished(view, last);
    },
  }),

  'all-offered': check({
    revision: 1,
    summary: 'All `count` tools are offered. It reports how many were.',
    options: z.strictObject({ count: z.int() }),
    run(view, { count }) {
      const value = new Set(view.turns.flatMap(({ tools }) => tools.map(({ fixtureName }) => fixtureName))).size;
      const text = `${thousands(value)} of ${plural(count, 'tool')} offered`;
      const shown = view.turns.filter(({ tools }) => tools.length > 0).slice(0, 1);
      return {
        ...(value === count ? met(...shown) : unmet(text, ...shown)),
        measurement: { value, of: count, unit: 'tools', text },
      };
    },
  }),

  'schema-intact': check({
    revision: 2,
    summary:
      'The input schema of `tool` reaches the model with the same meaning. A property that the client adds or makes required counts only with `required`. The result keeps both forms and every difference.',
    options: oneTool.extend({ required: z.boolean().optional() }),
    run(view, { tool, required }) {
      const sent = dig(listedTool(view, tool), 'inputSchema');
      if (sent === undefined) return unmet('the tool was never listed');
      const offer = offers(view, tool).at(-1);
      if (!offer) {
        const others = view.turns.some(({ tools }) => tools.length > 0);
        const detail = others
          ? "the client dropped this tool, and kept the server's others"
          : "the client dropped all of the server's tools";
        return { ...unmet(detail, ...view.turns.slice(-1)), schema: { sent, offered: null, differences: [] } };
      }
      const differences = compareSchemas(sent, offer.inputSchema);
      // A client does these to every schema, so they would hide what it does to the keywords that a case is about.
      const general = (each: SchemaChange): boolean =>
        makesRequired(each, differences) || each.change === 'the property is new';
      const [first, ...more] = differences.filter((each) => required || !general(each));
      const finding = first
        ? unmet(`at ${first.path}, ${first.change}${more.length > 0 ? `, and ${more.length} more` : ''}`, offer)
        : met(offer);
      return { ...finding, schema: { sent, offered: offer.inputSchema ?? {}, differences } };
    },
  }),
};
