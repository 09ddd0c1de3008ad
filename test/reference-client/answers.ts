// How the reference client answers a server's questions.
import { elicitationAnswer, ROOTS_ANSWER, SAMPLING_ANSWER } from '../../clients/_shared/host-answers.ts';
import { asObject, dig, type JsonObject } from '../../fixture-server/protocol/json.ts';
import { fault } from './faults.ts';

export const CAPABILITIES = fault('declare-nothing')
  ? {}
  : {
      roots: {},
      sampling: { tools: {} },
      elicitation: { form: {}, url: {} },
      extensions: {
        'io.modelcontextprotocol/tasks': {},
        'io.modelcontextprotocol/ui': { mimeTypes: ['text/html;profile=mcp-app'] },
      },
    };

function elicit(params: JsonObject): JsonObject {
  if (fault('decline')) return { action: 'decline' };
  const answer = elicitationAnswer(params);
  if (!answer.content) return answer;
  const fields = Object.entries(asObject(dig(params, 'requestedSchema', 'properties')));
  const defaults = fault('skip-defaults') ? [] : fields.map(([name, field]) => [name, dig(field, 'default')]);
  const guesses = fault('guess-form') ? fields.map(([name]) => [name, 'a guess']) : [];
  return { ...answer, content: { ...Object.fromEntries(defaults), ...answer.content, ...Object.fromEntries(guesses) } };
}

/** Undefined for what it does not know, or will not answer. */
export function answerTo(method: unknown, params: JsonObject): JsonObject | undefined {
  if (fault('refuse-requests')) return undefined;
  if (method === 'roots/list') return fault('no-roots') ? { roots: [] } : ROOTS_ANSWER;
  if (method === 'sampling/createMessage') return SAMPLING_ANSWER;
  if (method === 'elicitation/create') return elicit(params);
  return method === 'ping' || fault('answer-anything') ? {} : undefined;
}
