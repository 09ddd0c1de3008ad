import { codeBlock, escapeMarkdown } from '../report/markdown.ts';
import type { Block } from './outline.ts';
import type { Instruction } from './words.ts';

function step({ text, copy = [] }: Instruction, index: number): string {
  const blocks = copy.map(({ label, value }) => `\n\n${escapeMarkdown(label)}:\n\n${codeBlock(value)}\n`).join('');
  return `${index + 1}. ${escapeMarkdown(text)}${blocks.replace(/\n(?=.)/g, '\n    ')}`;
}

function written(block: Block): string {
  if ('heading' in block) return `${'#'.repeat(block.level)} ${escapeMarkdown(block.heading)}`;
  if ('text' in block) return escapeMarkdown(block.text);
  if ('code' in block) return codeBlock(block.code);
  if ('steps' in block) return block.steps.map(step).join('\n').trimEnd();
  const items = 'items' in block ? block.items.map(escapeMarkdown) : block.links.map((link) => `<${link}>`);
  return items.map((item) => `- ${item}`).join('\n');
}

export function scriptAsMarkdown(name: string, outline: Block[]): string {
  return [`# Testing ${escapeMarkdown(name)}`, ...outline.map(written)].join('\n\n');
}
