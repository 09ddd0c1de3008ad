// Which tools the lab may call. In doubt a tool does not run, and in doubt its label is not called wrong.
import { asString, dig } from '../../fixture-server/protocol/json.ts';
import { clip } from '../util/text.ts';
import { descriptionOf, type ServerTool, wordsOf } from './tool.ts';
import { DESTROYS, READS, SPENDS, sentencesOf, verbInName, verbInProse, WRITES, wordSet } from './verbs.ts';

export type Mode = 'default' | 'look-only' | 'owner' | 'run-unlabeled';

/** Inside a longer word, as in `deleteall` and `droptable`, but not `deleted` or `dropdown`. */
const GLUED =
  /(?:delete|remove|purge|erase|truncate|revoke|terminate|(?<!s)wipe)(?![dr]?s?$)|(?:delete|remove|purge|(?<!s)wipe)s?$|destroy(?!ed$)|^(?:drop|kill|clear|reset|flush|rm|del)(?:all|db|data|table|cache|file|user|index|proc|coll)|^(?:exec|run|eval)(?:ute)?(?:cmd|command|code|shell|script|sql)/;
const PHRASES =
  /\b(?:drop|kill|clear|reset|flush)(?:$| (?:all|db|database|table|cache|process)\b)|\b(?:send|make|create|issue|place|submit) (?:\S+ )?(?:money|funds|payment|payout|order|trade|transaction)s?\b|\bformat (?:disk|drive|volume|partition)/;
const ANY_STATEMENT =
  /\b(?:any|arbitrary|raw) sql\b(?! select)|\b(?:issues?|runs?|including) (?:drop|ddl|delete|truncate)\b/;
const DELETES_ABROAD =
  /(?<![已被不])(?:删除|刪除|清空|销毁)|削除(?!済|され|しま?せ|しない)|삭제(?!된)|удал(?:ить|яет)|(?<!\p{L})(?:elimina|borra|supprime|efface|apaga|exclui)r?(?!\p{L})|(?<!\p{L})(?:lösch|loesch|entfern)(?:en|t|e)(?!\p{L})/u;

const RUNS = {
  plain: wordSet('exec eval sudo'),
  alsoNouns: wordSet('execute evaluate shell bash sh zsh powershell pwsh cmd terminal ssh spawn repl'),
};
const CODE = 'arbitrary|shell|bash|commands?|code|scripts?|javascript|js|python|programs?|process|sql';
const RUNS_CODE_BY_NAME = new RegExp(`(?:^run$|\\b(?:run|start|invoke|launch) (?:\\S+ )?(?:${CODE})\\b)`);
const RUNS_CODE = new RegExp(
  `(?:^|(?:\\b(?:and|or|then|it|tool|will|can|also|(?:this|tool|you|used) to)|,) )((?:run|execute|evaluate)s? (?:(?!read |select |readonly )\\S+ ){0,3}?(?:${CODE}))\\b(?! select| search)`,
);
const IRREVERSIBLE = /\b(?:cannot be undone|can't be undone|(?:is|are) irreversible|irreversibly)\b/;

function labelOf(tool: ServerTool, name: 'readOnlyHint' | 'destructiveHint'): boolean | undefined {
  const label = dig(tool, 'annotations', name);
  return typeof label === 'boolean' ? label : undefined;
}

/** Titles come last, since only the first sentence is read as a command to the tool itself. */
function proseOf(tool: ServerTool): string[][] {
  const titles = [tool.title, dig(tool, 'annotations', 'title')].map((title) => asString(title) ?? '');
  return sentencesOf([descriptionOf(tool), ...titles].join('\n'));
}

function firstMatch(sentences: string[][], pattern: RegExp): string | undefined {
  const found = sentences.map((words) => pattern.exec(words.join(' '))).find(Boolean);
  return found?.[1] ?? found?.[0];
}

function says(where: 'name' | 'description', words: string | undefined): string | undefined {
  return words && `${where} says "${clip(words, 60)}"`;
}

/** Why a tool sounds destructive, and so never runs, in any mode, whatever its label. */
export function destructiveSign(tool: ServerTool): string | undefined {
  const [words, prose] = [wordsOf(tool.name), proseOf(tool)];
  const glued =
    words.find((word) => GLUED.test(word) || DELETES_ABROAD.test(word)) ?? PHRASES.exec(words.join(' '))?.[0];
  const destroys =
    says('name', verbInName(tool.name, DESTROYS) ?? verbInName(tool.name, SPENDS) ?? glued) ??
    says('description', verbInProse(prose, DESTROYS) ?? verbInProse(prose, SPENDS)) ??
    says('description', firstMatch(prose, IRREVERSIBLE) ?? firstMatch(prose, DELETES_ABROAD));
  if (destroys) return `It sounds destructive: its ${destroys}.`;
  const runs =
    says('name', verbInName(tool.name, RUNS) ?? RUNS_CODE_BY_NAME.exec(words.join(' '))?.[0]) ??
    says('description', firstMatch(prose, RUNS_CODE) ?? firstMatch(prose, ANY_STATEMENT));
  return runs && `It may run whatever it is given: its ${runs}.`;
}

/** After a prefix, as in `slack_list_channels` but also `shopping_list`, the description has to agree. */
function plainlyReads(tool: ServerTool, prose: string[][]): boolean {
  const words = wordsOf(tool.name);
  const reads = (word = ''): boolean => READS.has(word) || READS.has(word.replace(/e?s$/, '')) || word === 'retrieves';
  // `get_and_frobnicate` does something else as well.
  if (words.some((word, at) => /^(and|or|then)$/.test(word) && !READS.has(words[at + 1] ?? ''))) return false;
  if (READS.has(words[0] ?? '')) return true;
  return words.some((word) => word !== 'fetch' && READS.has(word)) && prose.slice(0, 2).some(([first]) => reads(first));
}

/** Why a tool may not run in a mode. Undefined where it may. */
export function refusalOf(tool: ServerTool, mode: Mode): string | undefined {
  if (mode === 'look-only') return '--look-only runs no tool.';
  const sign = destructiveSign(tool);
  if (sign) return sign;
  if (labelOf(tool, 'destructiveHint')) return 'It is labelled destructive.';
  if (mode === 'run-unlabeled') return undefined;

  const onCopy = (reason: string): string => `${reason}; --run-unlabeled would run it, on a test copy.`;
  const [readOnly, prose] = [labelOf(tool, 'readOnlyHint'), proseOf(tool)];
  if (readOnly === false) return onCopy('It is labelled as not read-only');
  const writes = says('name', verbInName(tool.name, WRITES)) ?? says('description', verbInProse(prose, WRITES));
  if (readOnly) return writes && onCopy(`It is labelled read-only, but its ${writes}`);
  if (writes) return onCopy(`It has no read-only label, and its ${writes}`);
  if (!plainlyReads(tool, prose)) return onCopy('It has no read-only label, and its name does not plainly only read');
  return mode === 'owner' ? undefined : 'It has no read-only label; --owner would run it, since its name only reads.';
}

const PLAINLY_DESTROYS = wordSet('delete destroy purge wipe erase drop rm rmdir');
const PLAINLY_WRITES = wordSet(`create write update insert upsert modify edit rename send upload remove overwrite kill
  terminate revoke uninstall truncate`);
/** With one of these, the name may be of a tool that talks about the act, or only works on a value in memory. */
const HARMLESS = wordSet(`preview dry dryrun plan check validate simulate estimate status history log logs info help
  guide docs instructions example examples template schema options candidates impact rate rates stats count down off
  zone distance text string duplicates whitespace background html chart diagram summary prompt query url uuid hash`);

/** Where a name plainly contradicts the labels. Both hints being true is no fault: some SDKs do it by default. */
export function labelConflict(tool: ServerTool): string | undefined {
  const words = wordsOf(tool.name);
  const at = words.findIndex((word) => PLAINLY_DESTROYS.has(word) || PLAINLY_WRITES.has(word));
  const verb = words[at];
  if (!verb) return undefined;
  const joined = /^(and|or|then)$/.test(words[at - 1] ?? '');
  if (!joined && (at > 2 || words.some((word) => READS.has(word) || /^(can|is|has|how|last|should)$/.test(word))))
    return undefined;
  // As the last word, `drop` and `update` are as often nouns: `price_drop`, `weather_update`.
  if (!joined && at > 0 && at === words.length - 1 && /^(drop|update|edit|upload|kill)$/.test(verb)) return undefined;
  const harmless = (word: string): boolean => HARMLESS.has(word);
  if (verb === 'delete' ? /\b(preview|dry|plan|check|status)/.test(words.join(' ')) : words.some(harmless))
    return undefined;
  if (labelOf(tool, 'readOnlyHint')) return `It is labelled read-only, but its name says "${verb}".`;
  if (labelOf(tool, 'destructiveHint') === false && PLAINLY_DESTROYS.has(verb))
    return `It is labelled as not destructive, but its name says "${verb}".`;
  return undefined;
}
