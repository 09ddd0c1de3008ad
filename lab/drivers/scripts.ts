import { join } from 'node:path';
import { type OperatorScript, operatorScriptSchema } from '../../clients/_shared/operator-script.ts';
import { type Problem, readYamlFile } from '../system/yaml-file.ts';
import { unknownName } from '../util/errors.ts';
import { CLIENTS, clientIds } from './load.ts';
import { unknownPlaceholders } from './template.ts';

const FILE = 'operator.yaml';

/** A client that a person works. */
export interface ScriptedClient {
  id: string;
  /** Its folder. */
  source: string;
  script: OperatorScript;
}

export function scriptIds(): string[] {
  return clientIds(FILE);
}

function review(script: OperatorScript): Problem[] {
  const { connect, invoke, ...rest } = script;
  return [
    ...unknownPlaceholders(connect.stdio, ['server', 'command', 'args'], ['connect', 'stdio']),
    ...unknownPlaceholders(connect.http, ['server', 'url'], ['connect', 'http']),
    ...unknownPlaceholders(invoke, ['server', 'name'], ['invoke']),
    ...Object.entries(rest).flatMap(([field, value]) => unknownPlaceholders(value, ['server'], [field])),
  ];
}

export function readScript(file: string): OperatorScript {
  return readYamlFile(file, operatorScriptSchema, review);
}

export function loadScript(id: string): ScriptedClient {
  const ids = scriptIds();
  if (!ids.includes(id)) throw unknownName('operator script', id, ids, `There are: ${ids.join(', ')}.`);
  const source = join(CLIENTS, id);
  return { id, source, script: readScript(join(source, FILE)) };
}

export function loadScripts(): ScriptedClient[] {
  return scriptIds().map(loadScript);
}
