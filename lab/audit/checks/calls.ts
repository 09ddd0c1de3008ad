import { asArray } from '../../../fixture-server/protocol/json.ts';
import { descriptionOf, inputsOf, type ServerTool, wordsOf } from '../../connect/tool.ts';
import {
  blocksOf,
  type Exchange,
  isErrorInEffect,
  isOffline,
  isRefusal,
  isUnfinished,
  resultOf,
  succeeded,
  textOf,
} from '../../connect/wire/exchange.ts';
import { plural } from '../../util/text.ts';
import type { AuditCall } from '../calls.ts';
import { type FoundId, isAbout } from '../ids.ts';
import type { Evidence } from '../probe.ts';
import { type AuditCheck, type AuditFinding, type CheckOutcome, describeFailure, quote } from './check.ts';
import { isUnknownMethod, toolsToJudge } from './listing.ts';

/** The words of a runtime, for an exception that no one meant to throw. */
const UNHANDLED =
  /Cannot (read|destructure|set) propert|\bis not (a function|iterable)\b|\bReferenceError\b|'NoneType' object|object has no attribute|unsupported operand type|NullPointerException|nil pointer dereference|Object reference not set|Maximum call stack/;

const UNKNOWN_ID =
  /not found|no such|does(n't| not) exist|\b(unknown|invalid|malformed)\b|\b404\b|\bno \w+ (found|with)|could(n't| not) find|expected \w+, received/i;

/** Nothing is an honest answer from these. */
function mayFindNothing(tool: ServerTool): boolean {
  const words = wordsOf(tool.name);
  const searches =
    /search|^(find|list|ls|query|grep|glob|filter|lookup|match|diff|log|history|scan|select|recall|tail|read|cat|ping|noop)$/;
  if (words.some((word) => searches.test(word)) || words.slice(1).some((word) => /[^sui]s$/.test(word))) return true;
  const described = /^(search|find|list|suggest)|\b(empty|nothing|if any|none|matching)\b/i.test(descriptionOf(tool));
  return described || inputsOf(tool).some(([name]) => /^(q|query|prefix|pattern|filter|keywords?|search)$/i.test(name));
}

function isEmpty(exchange: Exchange): boolean {
  const says = (block: Record<string, unknown>): boolean =>
    block.type !== 'text' || String(block.text ?? '').trim() !== '';
  return (
    resultOf(exchange).structuredContent === undefined &&
    !blocksOf(exchange).some(says) &&
    !asArray(resultOf(exchange).content).some((each) => typeof each === 'string')
  );
}

/** A call that was neither answered nor refused. */
function unansweredFinding(evidence: Evidence, { tool, exchange }: AuditCall, given: string): AuditFinding | undefined {
  const { end, seq, status = 0 } = exchange;
  const about = {
    level: 'failure',
    subject: tool.name,
    seq,
    message: `${given} ${describeFailure(evidence, exchange)}`,
  } as const;
  if (end === 'silent')
    return {
      ...about,
      fix: 'Put a time limit on whatever it waits for, and report progress on long work.',
      ceiling: 'broken-tool',
    };
  if (end === 'too-large')
    return { ...about, fix: 'Return less, in pages or as a link to a resource. No model can read this much.' };
  const crashed = end === 'gone' || (end === 'http' && status >= 500);
  if (crashed)
    return { ...about, fix: 'Catch the failure, and return it as a result with isError.', ceiling: 'broken-tool' };
  return end === 'http' && !isRefusal(exchange)
    ? { ...about, fix: 'Answer every call with a JSON-RPC response.' }
    : undefined;
}

function whyNoCall(evidence: Evidence): CheckOutcome {
  const listed = toolsToJudge(evidence);
  if (!Array.isArray(listed)) return listed;
  if (evidence.mode === 'look-only') return { untested: '--look-only runs no tool.' };
  if (evidence.calls.halted) return { untested: evidence.calls.halted };
  const wider = evidence.mode === 'default' ? ' For your own server, --owner runs more.' : '';
  return { untested: `No tool could be run.${wider}` };
}

function judgeGood(evidence: Evidence, call: AuditCall): AuditFinding | undefined {
  const { tool, exchange } = call;
  const given = `It was called with ${quote(evidence, JSON.stringify(exchange.params.arguments), 100).slice(1, -1)}.`;
  const about = { level: 'failure', subject: tool.name, seq: exchange.seq } as const;
  if (succeeded(exchange) && isEmpty(exchange) && !mayFindNothing(tool)) {
    const fix = 'Return what it found. Where there is nothing, say so in words, or set isError.';
    return {
      ...about,
      message: `${given} It claimed success, with nothing in the result.`,
      fix,
      ceiling: 'broken-tool',
    };
  }
  if (
    isUnknownMethod(exchange) &&
    /^(MCP error -32601: )?(method not found|unknown tool|tool .* not found)/i.test(textOf(exchange))
  )
    return {
      ...about,
      message: `It is listed, and cannot be called. ${describeFailure(evidence, exchange)}`,
      fix: 'Serve tools/call for every tool in the list.',
    };
  if (isRefusal(exchange) && UNHANDLED.test(textOf(exchange))) {
    const message = `${given} It threw an exception that nothing handled: ${quote(evidence, textOf(exchange))}.`;
    return {
      ...about,
      message,
      fix: 'Mend the fault, or declare the input that it needs as required.',
      ceiling: 'broken-tool',
    };
  }
  return unansweredFinding(evidence, call, given);
}

export const goodInputs: AuditCheck = {
  id: 'good-inputs',
  title: 'Good inputs work',
  points: 10,
  judge(evidence) {
    const calls = evidence.calls.good.filter(({ exchange }) => !isUnfinished(exchange));
    if (calls.length === 0)
      return evidence.calls.good.length > 0
        ? { untested: 'Every call was still at work, or waited for the user.' }
        : whyNoCall(evidence);
    const findings = calls.flatMap((call) => judgeGood(evidence, call) ?? []);
    const refused = calls.filter(({ exchange }) => isErrorInEffect(exchange));
    if (findings.length === 0 && refused.length === calls.length) {
      const { tool, exchange } = refused[0] as AuditCall;
      return {
        untested: `Each tool answered in time, but with an error, so none was seen to work. ${tool.name} said ${quote(evidence, textOf(exchange), 100)}.`,
      };
    }
    const how =
      refused.length > 0 ? `, ${refused.length} of them with a clean error, which made-up inputs can earn` : '';
    return { summary: `${plural(calls.length, 'tool')} answered${how}.`, findings };
  },
};

export const badInputs: AuditCheck = {
  id: 'bad-inputs',
  title: 'Bad inputs are refused',
  points: 10,
  judge(evidence) {
    const { good, bad } = evidence.calls;
    // The very error that the good inputs drew says nothing of whether the inputs were looked at.
    const usual = new Map(
      good.flatMap(({ tool, exchange }) => (isErrorInEffect(exchange) ? [[tool, textOf(exchange)] as const] : [])),
    );
    const calls = bad.filter(
      ({ tool, exchange }) => !isUnfinished(exchange) && !isOffline(exchange) && usual.get(tool) !== textOf(exchange),
    );
    if (calls.length === 0 && bad.length > 0)
      return { untested: 'The errors that came had nothing to do with the inputs.' };
    if (calls.length === 0)
      return good.length > 0 ? { untested: 'No tool that answered has an input to get wrong.' } : whyNoCall(evidence);
    const findings = calls.flatMap((call): AuditFinding | [] => {
      const { tool, exchange, kind, name, required } = call;
      const given =
        kind === 'missing'
          ? `It was called without its required "${name}".`
          : `It was called with the wrong type for "${name}".`;
      const about = { subject: tool.name, seq: exchange.seq };
      const [words, fix] = [
        textOf(exchange).trim(),
        'Check the inputs against the schema, and name the one that is wrong in a result with isError.',
      ];
      if (isRefusal(exchange)) {
        const unclear =
          UNHANDLED.test(words) ||
          /^\W*((internal|unknown|server|unexpected|an?|error|occurred|failed|undefined|null)\W*){0,5}$/i.test(words);
        return unclear
          ? {
              ...about,
              level: 'advisory',
              message: `${given} Its error does not say what is wrong: ${quote(evidence, words)}.`,
              fix,
            }
          : [];
      }
      if (!succeeded(exchange)) return unansweredFinding(evidence, call, given) ?? [];
      const saysSo = isErrorInEffect(exchange);
      const message = saysSo
        ? `${given} It answered ${quote(evidence, words, 100)}, but did not set isError.`
        : `${given} It answered as if all were well.`;
      return { ...about, level: saysSo || !required ? 'advisory' : 'failure', message, fix };
    });
    return { summary: `${plural(calls.length, 'bad call')}, each refused with a reason.`, findings };
  },
};

export const chaining: AuditCheck = {
  id: 'chaining',
  title: 'Tools work together',
  points: 10,
  conditional: true,
  judge(evidence) {
    const chained = evidence.calls.good.filter((call) => call.chained);
    if (chained.length === 0) return { inapplicable: 'No tool that ran gave an id that another takes.' };
    const rejected = chained.filter(({ tool, exchange, chained: id }) => {
      const words = textOf(exchange);
      // A project that has no README gives "not found" too.
      if (!isAbout(tool, id as FoundId, words)) return false;
      return isErrorInEffect(exchange) && UNKNOWN_ID.test(words) && !/token|api.?key|credential|auth/i.test(words);
    });
    const accepted = chained.filter((call) => succeeded(call.exchange) && !isErrorInEffect(call.exchange));
    if (rejected.length + accepted.length === 0)
      return { untested: 'The tools that were given an id failed for another reason.' };
    return {
      summary: `${accepted
        .slice(0, 3)
        .map(({ tool, chained: id }) => `${id?.from.name} → ${tool.name}`)
        .join(', ')}.`,
      findings: rejected.map(({ tool, exchange, chained: id }) => ({
        level: 'failure',
        subject: tool.name,
        message: `It does not accept the id ${quote(evidence, String(id?.value), 60)}, which ${id?.from.name} gave in [${id?.seq}]: ${quote(evidence, textOf(exchange))}.`,
        fix: 'Return ids in the form that the other tools take.',
        seq: exchange.seq,
      })),
    };
  },
};
