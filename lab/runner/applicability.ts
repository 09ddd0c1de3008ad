// Which cases apply to which client, as far as that can be known before it runs.
import picomatch from 'picomatch';
import type { Driver } from '../../clients/_shared/driver.ts';
import { STATELESS_REVISION, TRANSPORTS, type Transport } from '../../fixture-server/protocol/revisions.ts';
import type { Case } from '../cases/schema.ts';
import { setsCallTimeout } from '../drivers/template.ts';
import { NO_MODEL, otherRevision, unmetRequirement } from '../judge/applies.ts';
import type { Status } from '../judge/verdict.ts';
import { isDefaultRun, type RunOptions } from './options.ts';
import type { ClientIdentity } from './plan.ts';

export function isRequested({ id, tags }: Case, { slow, cases }: RunOptions): boolean {
  return !tags.includes('slow') || slow === true || cases?.includes(id) === true;
}

/** Why a case does not apply, given the status of the case that it depends on. */
export function ruledOutBy({ requires, unless }: Case['test'], status: Status | undefined): string | undefined {
  if (requires) return unmetRequirement(requires, status);
  if (status === 'partial' || status === 'unsupported') return undefined;
  return `It applies only where ${unless} is not supported, and that ${status === 'supported' ? 'is' : 'has no verdict'}.`;
}

/** Why a driver is never run on a case, if it is not. */
export function obstacleFor({ id, test }: Case, driver: Driver, profile: string): string | undefined {
  const only = driver.profiles?.[profile]?.cases;
  if (only && !picomatch.isMatch(id, only)) return `The profile ${profile} cannot be judged on it.`;
  const elsewhere = driver.notOffered.find(({ cases, except }) => except !== profile && picomatch.isMatch(id, cases));
  if (elsewhere) return elsewhere.reason;
  if (test.server.auth && !driver.login) return 'The driver has no way to sign in without a person.';
  if (test.server.auth?.stepUp === 'never' && driver.login?.args)
    return "The client signs in by a command of its own, so the number of tries would be the lab's.";
  if (test.needs === 'model' && !driver.model) return NO_MODEL;
  if (test.revisions?.every((each) => driver.revisions?.includes(each) === false)) return otherRevision(test.revisions);
  if (test.client?.callTimeoutMs && !setsCallTimeout(driver))
    return 'The client has no setting for the timeout of a call.';
  const actions = test.ask.filter((ask) => !('list' in ask));
  const crowded = driver.promptCommand && actions.length > 1 && actions.some((ask) => 'prompt' in ask);
  return crowded ? 'The client takes a prompt as its one command, and the case asks for more.' : undefined;
}

/** The transports on which a case runs for a client, or in words why it does not. A user's own client has no driver. */
export function transportsFor(
  each: Case,
  { driver, profile }: Pick<ClientIdentity, 'driver' | 'profile'>,
  options: RunOptions,
): Transport[] | string {
  if (!isRequested(each, options)) return 'It is slow. Name it, or add --slow.';
  const obstacle = driver && obstacleFor(each, driver, profile);
  if (obstacle) return obstacle;

  const { transports = [...TRANSPORTS], revisions } = each.test;
  const applies = transports.filter(
    (one) => one !== 'sse' || (revisions?.some((revision) => revision !== STATELESS_REVISION) ?? true),
  );
  const wanted = options.transport ?? (isDefaultRun(options) ? 'stdio' : undefined);
  if (wanted && !applies.includes(wanted)) return `It is not a case for ${wanted}.`;
  const candidates = wanted ? [wanted] : applies;
  const named = wanted || options.cases?.length || options.casesDir !== undefined;
  // The case for the older transport itself holds the finding that a client on HTTP lacks it.
  const offered = (one: Transport): boolean =>
    driver?.transports.includes(one === 'sse' && transports.length === 1 ? 'http' : one) === true;
  const spoken = candidates.filter((one) => (driver ? offered(one) : named || one === 'stdio'));
  if (spoken.length === 0)
    return driver
      ? `The client is not run on ${candidates.join(' or ')}.`
      : 'It is for HTTP. Name it, or add --transport.';
  if (driver && each.tags.includes('each-transport')) return spoken;
  const httpToo = driver !== undefined && each.tags.includes('http-too');
  return spoken.filter((one, index) => index === 0 || (httpToo && one === 'http'));
}
