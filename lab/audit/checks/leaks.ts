import { stringsIn } from '../../../fixture-server/protocol/json.ts';
import { isErrorInEffect, succeeded, textOf } from '../../connect/wire/exchange.ts';
import { plural } from '../../util/text.ts';
import { type Leak, leaksIn, maskCredentialsIn } from '../leaks.ts';
import type { Evidence } from '../probe.ts';
import { type AuditCheck, type AuditFinding, quote } from './check.ts';

const FIXES = {
  credential: 'Take it out of the message, and replace the credential: every model that saw the error has it.',
  path: "Leave the server's own paths out of errors.",
  'stack-trace': 'Log the trace, and return only what went wrong.',
};

/** The places that the user named, and those that the server's tools show by design. */
function knownPlaces({ connection, calls }: Evidence): string[] {
  const { target } = connection.options;
  const given =
    target.type === 'stdio' ? [target.command].flat().flatMap((word) => [word, ...word.split(/[\s=]+/)]) : [];
  const shown = calls.good.flatMap(({ exchange }) =>
    succeeded(exchange) && !isErrorInEffect(exchange) ? textOf(exchange).slice(0, 5000).split('\n') : [],
  );
  return [...given, ...shown].filter((each) => /^(\/|[a-z]:\\)\S*$/i.test(each));
}

/** An error may repeat an example from the tool's own description. */
function calledTool({ calls }: Evidence, name: unknown): unknown {
  return calls.good.find(({ tool }) => tool.name === name)?.tool;
}

export const noSecrets: AuditCheck = {
  id: 'no-secrets',
  title: 'No secrets leaked',
  points: 5,
  unconnected: true,
  async judge(evidence) {
    const { exchanges, options } = evidence.connection;
    const errors = exchanges
      .map(({ exchange }) => exchange)
      .filter((each) => isErrorInEffect(each) || (each.end === 'http' && each.body));
    const [places, given] = [knownPlaces(evidence), [...options.secrets.credentials]];
    const findings: AuditFinding[] = [];
    // What a tool returns by design is no finding, but a report is passed around, and must not hold a key from it.
    for (const { exchange } of evidence.calls.good)
      if (succeeded(exchange) && !isErrorInEffect(exchange)) await maskCredentialsIn(textOf(exchange), options.secrets);
    for (const exchange of errors) {
      const { method, params, seq } = exchange;
      const [text, sent] = [stringsIn(exchange.body).join('\n'), stringsIn(params)];
      const own = given.filter((secret) => text.includes(secret) && !sent.some((each) => each.includes(secret)));
      const found = await leaksIn(text, [...sent, ...places, ...stringsIn(calledTool(evidence, params.name))]);
      const leaks: Leak[] = [
        ...own.map((value): Leak => ({ kind: 'credential', what: 'a credential that the server was given', value })),
        ...found.filter(({ value }) => !own.some((secret) => value.includes(secret))),
      ];
      options.secrets.add(...found.filter(({ kind }) => kind === 'credential').map(({ value }) => value));
      for (const { kind, what, value } of leaks.slice(0, 10)) {
        const isSecret = kind === 'credential';
        findings.push({
          level: isSecret ? 'failure' : 'advisory',
          subject: String(params.name ?? params.uri ?? method),
          message: `Its error holds ${what}${isSecret ? '' : `: ${quote(evidence, value, 100)}`}.`,
          fix: FIXES[kind],
          seq,
          ceiling: isSecret ? 'leaked-credential' : undefined,
        });
      }
    }
    // An SDK's answer to a revision that it lacks is not the server's own writing.
    const telling = errors.filter(({ method }) => method !== 'initialize' && method !== 'server/discover');
    if (telling.length === 0 && findings.length === 0) return { untested: 'No request drew an error.' };
    return { summary: `None in ${plural(errors.length, 'error message')}.`, findings };
  },
};
