// Text that has to stay text in a Markdown document.
import { webUrl } from '../util/addresses.ts';
import { visible } from '../util/text.ts';

/** For one line, or a cell of a table. It makes no link, image, tag or mention. */
export function escapeMarkdown(text: string): string {
  return visible(text.replace(/\s*\n\s*/g, ' '))
    .replace(/[\\`*[\]<>|~&$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+-]/gu, '\\$&')
    .replace(/(?<!\w)@(?=\w)/g, '@&#8203;');
}

export function codeBlock(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${visible(text)}\n${fence}`;
}

/** Anything but a web address stays text. */
export function markdownLink(text: string, url: string): string {
  const address = webUrl(url)?.href;
  const escaped = address?.replace(/[()|\\]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  return escaped ? `[${escapeMarkdown(text)}](${escaped})` : escapeMarkdown(text);
}
