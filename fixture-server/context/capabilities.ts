import { asObject, dig, isObject, type JsonObject } from '../protocol/json.ts';
import { META } from '../protocol/revisions.ts';
import type { Call } from './call.ts';

/** Whether a client's capabilities hold one such as `roots`, `sampling.tools` or `extensions.ID`. */
export function declares(capabilities: JsonObject, path: string): boolean {
  const [, name = '', part] = /^([^.]*)(?:\.(.*))?$/s.exec(path) ?? [];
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
