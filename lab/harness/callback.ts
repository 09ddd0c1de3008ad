import { get } from 'node:http';
import { codeOf } from '../util/errors.ts';

const CALLBACK_MS = 30_000;

/** `localhost` may be tried first at an IPv6 address that the machine does not have. */
const NOT_LISTENING = ['ECONNREFUSED', 'EADDRNOTAVAIL', 'ENETUNREACH', 'EAFNOSUPPORT'];

/**
 * The status of the client's answer: 0 where nothing listens, and 499 where it took the request and did not answer.
 * Each has a connection of its own. A second login may listen on the port of the first, to which a pooled one would lead.
 */
export function callBack(url: URL): Promise<number> {
  return new Promise((resolve) => {
    get(url, { agent: false, headers: { accept: '*/*' }, signal: AbortSignal.timeout(CALLBACK_MS) }, (response) => {
      resolve(response.resume().statusCode ?? 499);
    }).on('error', (error) => resolve(NOT_LISTENING.includes(codeOf(error) ?? '') ? 0 : 499));
  });
}
