// What breaks the protocol. It is listed outside the score.
import * as spec from '@modelcontextprotocol/core';
import type { z } from 'zod';
import { asObject, dig, isObject } from '../../fixture-server/protocol/json.ts';
import { STATELESS_REVISION } from '../../fixture-server/protocol/revisions.ts';
import { STDIN_GRACE_MS } from '../connect/connection.ts';
import { mismatchOf } from '../connect/schema.ts';
import { type Exchange, isUnfinished, resultOf, succeeded } from '../connect/wire/exchange.ts';
import { describeSdkError } from '../connect/wire/sdks.ts';
import type { SdkSession } from '../connect/wire/session.ts';
import { parseBounded } from '../recording/bounded.ts';
import { clip } from '../util/text.ts';
import { type AuditFinding, quote } from './checks/check.ts';
import type { Evidence } from './probe.ts';

export interface ProtocolFinding extends Omit<AuditFinding, 'level' | 'ceiling'> {
  rule: 'stray-output' | 'output-schema' | 'required-field' | 'outlives-stdin';
}

/** A tool's own definition is a scored check's matter. */
const RESULTS = new Map<string, z.ZodType>([
  ['initialize', spec.InitializeResultSchema],
  ['tools/call', spec.CallToolResultSchema],
  ['resources/list', spec.ListResourcesResultSchema],
  ['resources/templates/list', spec.ListResourceTemplatesResultSchema],
  ['resources/read', spec.ReadResourceResultSchema],
  ['prompts/list', spec.ListPromptsResultSchema],
  ['prompts/get', spec.GetPromptResultSchema],
]);

function fieldFaults({ connection }: Evidence, exchange: Exchange, { generation }: SdkSession): string[] {
  const { end, method, body, seq, status = 200 } = exchange;
  if ((end !== 'result' && end !== 'error') || isUnfinished(exchange) || status >= 300) return [];
  const event = connection.recorder.events[seq - 1];
  const envelope = event?.kind === 'message' ? parseBounded(event.text) : undefined;
  const faults = isObject(envelope) && envelope.jsonrpc !== '2.0' ? ['has no "jsonrpc": "2.0"'] : [];
  if (end === 'error') {
    const whole = Number.isInteger(dig(body, 'code')) && typeof dig(body, 'message') === 'string';
    return whole ? faults : [...faults, 'is an error without an integer code and a message'];
  }
  const cached = /\/list$|^resources\/read$|^server\/discover$/.test(method) ? ['ttlMs', 'cacheScope'] : [];
  const due = [
    ...(method === 'tools/call' ? ['content'] : []),
    ...(generation === 'stateless' ? ['resultType', ...cached] : []),
  ];
  const missing = due.filter((field) => asObject(body)[field] === undefined);
  if (missing.length > 0)
    faults.push(
      `has no ${missing.join(' or ')}, which ${generation === 'stateless' ? STATELESS_REVISION : 'the protocol'} requires`,
    );
  const error = RESULTS.get(method)?.safeParse(body).error;
  return error ? [...faults, `does not fit the protocol's schema (${clip(describeSdkError(error), 160)})`] : faults;
}

function ofSession(evidence: Evidence, { recording, transport, stop, connected }: SdkSession): ProtocolFinding[] {
  const breaches: ProtocolFinding[] = [];
  const [stray] = recording.strays;
  if (stray && (transport === 'stdio' || connected)) {
    const where = transport === 'stdio' ? 'a line on stdout' : 'a reply';
    breaches.push({
      rule: 'stray-output',
      message: `It sent ${where} that is not JSON-RPC: ${quote(evidence, stray.text, 100)}.`,
      fix: 'Write logs to stderr.',
      seq: stray.seq,
    });
  }
  if (connected && stop?.outlivedStdin) {
    const message = `Its process was still running ${STDIN_GRACE_MS / 1000} s after its stdin closed.`;
    breaches.push({
      rule: 'outlives-stdin',
      message,
      fix: 'Exit when stdin closes, or it is left running whenever its client dies.',
      seq: stop.seq,
    });
  }
  return breaches;
}

export function breachesIn(evidence: Evidence): ProtocolFinding[] {
  const { connection, calls } = evidence;
  const outputs = calls.good.flatMap(({ tool, exchange }): ProtocolFinding[] => {
    if (!succeeded(exchange) || !isObject(tool.outputSchema)) return [];
    const { structuredContent } = resultOf(exchange);
    const mismatch =
      structuredContent === undefined
        ? 'there is no structuredContent'
        : mismatchOf(tool.outputSchema, structuredContent);
    const fix =
      'Return structuredContent that fits it, or drop the outputSchema. Clients that check it discard the result.';
    return mismatch
      ? [
          {
            rule: 'output-schema',
            subject: tool.name,
            message: `Its result ignores its outputSchema: ${clip(mismatch, 160)}.`,
            fix,
            seq: exchange.seq,
          },
        ]
      : [];
  });
  const fields = connection.exchanges.flatMap(({ exchange, session }) =>
    session.connected || session.generation === 'handshake'
      ? fieldFaults(evidence, exchange, session).map(
          (fault): ProtocolFinding => ({
            rule: 'required-field',
            subject: exchange.method === 'tools/call' ? String(exchange.params.name) : undefined,
            message: `The answer to ${exchange.method} ${fault}.`,
            fix: 'Send every field that the revision requires. A strict client drops the whole message.',
            seq: exchange.seq,
          }),
        )
      : [],
  );
  return [...connection.sessions.flatMap((session) => ofSession(evidence, session)), ...outputs, ...fields];
}
