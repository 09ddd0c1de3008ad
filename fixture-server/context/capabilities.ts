import { asObject, dig, isObject, type JsonObject } from '../protocol/json.ts';
import { ERROR, RpcError } from '../protocol/jsonrpc.ts';
import { META } from '../protocol/revisions.ts';
import type { Call } from './call.ts';

function split(path: string): [name: string, part: string | undefined] {
  const [, name = '', part] = /^([^.]*)(?:\.(.*))?$/s.exec(path) ?? [];
  return [name, part];
}

/** Whether a client's capabilities hold one such as `roots`, `sampling.tools` or `extensions.ID`. */
export function declares(capabilities: JsonObject, path: string): boolean {
  const [name, part] = split(path);
  const settings = dig(capabilities, name);
  if (!isObject(settings)) return false;
  // An elicitation capability that names no mode means forms.
  if (path === 'elicitation.form' && settings.url === undefined) return true;
  return part === undefined || isObject(dig(settings, part));
}

export function clientDeclares({ stateless, params, session }: Call, path: string): boolean {
  return declares(
    asObject(stateless ? dig(params, '_meta', META.capabilities) : session.handshake?.capabilities),
    path,
  );
}

/** The error that the stateless revision has for a request that needs a capability which it does not declare. */
export function missingCapability(path: string): RpcError {
  const [name, part] = split(path);
  const requiredCapabilities = { [name]: part === undefined ? {} : { [part]: {} } };
  return new RpcError(ERROR.missingCapability, `The client does not declare ${path}.`, { requiredCapabilities });
}
