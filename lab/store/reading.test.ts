// Results, imported files and journals, with any damage.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { awkwardJson, damaged, mutated } from '../../test/support/arbitraries.ts';
import { jsonLines, reference, scratch } from '../../test/support/lab.ts';
import { loadCases, run, UsageError, verify } from '../index.ts';
import { recoverJournals } from '../verdicts/recover.ts';
import { openIncoming } from './incoming.ts';
import { LOCAL, runFile } from './layout.ts';
import { lineAt } from './lines.ts';
import { headSchema, resultSchema } from './result.ts';
import { readRecord, resultFiles, resultsIn } from './scan.ts';

/** Two results of one run. */
async function stored() {
  const results = join(scratch(), 'results');
  await run({ command: { line: reference() }, cases: ['tools/call'], repeat: 2, results });
  const [file] = resultFiles(results);
  const bytes = readFileSync(join(results, file));
  return { results, file, bytes, sound: jsonLines(bytes.toString()) };
}

const abyss = fc.constant(`${'['.repeat(20_000)}${']'.repeat(20_000)}`);

test('a line with any change is refused in words, unless it still means the same', async () => {
  const [result] = (await stored()).sound;
  fc.assert(
    fc.property(mutated(result, fc.oneof(awkwardJson, abyss)), (line) => {
      const read = readRecord(line, resultSchema);
      if (typeof read !== 'string') expect(JSON.parse(JSON.stringify(read.record))).toEqual(result);
    }),
  );
});

test('damage to a file costs only the lines that it touches, and each of those is reported', async () => {
  const { results, file, bytes, sound } = await stored();
  fc.assert(
    fc.property(damaged(bytes), (content) => {
      writeFileSync(join(results, file), content);
      const damage: string[] = [];
      const found = [...resultsIn(results, file, (message) => damage.push(message))];
      const lines = String(content).split('\n');
      const whole = sound.filter((each) => lines.includes(JSON.stringify(each)));
      const read = found.map(({ result }) => result);
      expect(read).toEqual(expect.arrayContaining(whole));
      expect(sound).toEqual(expect.arrayContaining(read));
      expect(found.map(({ place }) => JSON.parse(lineAt(results, place)))).toEqual(read);
      expect(found.length + damage.length).toBe(lines.filter((line) => line.trim()).length);
    }),
  );
});

test('results are found in a file of any layout, line ending and encoding', () => {
  const record = fc.record({ id: fc.string({ unit: 'grapheme' }), traffic: fc.array(fc.jsonValue({ maxDepth: 2 })) });
  const layout = fc.constantFrom(
    (records) => records.map((each) => JSON.stringify(each)).join('\n'),
    (records) => records.map((each) => JSON.stringify(each, null, 2)).join('\n\n'),
    (records) => JSON.stringify(records, null, 1),
    (results) => JSON.stringify({ formatVersion: 1, results }),
  );
  const encoding = fc.constantFrom(
    (text) => Buffer.from(text),
    (text) => Buffer.from(`\ufeff${text}`),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  );
  const [records, ending] = [fc.array(record, { minLength: 1, maxLength: 3 }), fc.constantFrom('\n', '\r\n', '\r')];
  const dir = join(scratch({ 'sent/none': '' }), 'sent');
  fc.assert(
    fc.property(records, layout, ending, encoding, fc.boolean(), (sent, lay, newline, encode, packed) => {
      const file = join(dir, packed ? 'sent.gz' : 'sent');
      const bytes = encode(`${lay(sent)}\n`.replaceAll('\n', newline));
      writeFileSync(file, packed ? gzipSync(bytes) : bytes);
      const { results } = openIncoming(file, expect.unreachable);
      expect(results.map(({ text }) => text)).toEqual(sent.map((each) => JSON.stringify(each)));
    }),
  );
});

test('any file that is imported gives entries or a UsageError, and either names it', () => {
  const result = { id: 'a', traffic: [] };
  const document = { formatVersion: 1, archives: [{ file: 'old.gz' }], retractions: [{}], results: [result] };
  const texts = [JSON.stringify(document), JSON.stringify(result, null, 2).concat('\n').repeat(2)];
  const content = fc.oneof(
    mutated(document, fc.oneof(awkwardJson, abyss, fc.constantFrom('"\\u0000"', '"../a"', '"sent/a"'))),
    ...[...texts.map((text) => Buffer.from(text)), gzipSync(texts[0])].map(damaged),
  );
  const dir = join(scratch({ 'sent/none': '' }), 'sent');
  fc.assert(
    fc.property(content, fc.constantFrom('sent', 'sent', 'sent.gz'), (bytes, name) => {
      const file = join(dir, name);
      writeFileSync(file, bytes);
      try {
        for (const { at } of openIncoming(file, () => {}).results) expect(at).toContain(dir);
      } catch (error) {
        if (!(error instanceof UsageError)) throw error;
        expect(error.message).toContain(dir);
      }
    }),
  );
});

/** What a lab leaves that dies in the second test of a run: a journal, and as much of the run's file as it wrote. */
async function crashed() {
  const { results, bytes, sound } = await stored();
  const [first, second] = sound;
  const { pid } = spawnSync(process.execPath, ['--version']);
  const [definition] = loadCases({ patterns: ['tools/call'] });
  const head = headSchema.parse(second);
  const opening = { head, definition, private: { paths: [] }, timeoutMs: 1000, pid, host: hostname() };
  const lines = [opening, ...second.traffic].map((each) => `${JSON.stringify(each)}\n`);
  const file = runFile(results, first.client.id, first.run);
  function recover(journal: string | Buffer, written = 0) {
    for (const folder of [dirname(file), join(results, LOCAL)]) {
      rmSync(folder, { recursive: true });
      mkdirSync(folder);
    }
    writeFileSync(file, bytes.subarray(0, bytes.indexOf('\n') + 1 + written));
    writeFileSync(join(results, LOCAL, `${second.id}.${pid}.journal`), journal);
    const recovered = recoverJournals(results);
    return { recovered, left: readdirSync(join(results, LOCAL)), ...verify({ results }) };
  }
  return { second, lines, recover };
}

test('a journal with any damage after its first line becomes one sound, failed result', async () => {
  const { second, lines, recover } = await crashed();
  const [opening, ...events] = lines;
  const changed = fc
    .nat(events.length - 1)
    .chain((at) => mutated(second.traffic[at]).map((line) => Buffer.from(events.with(at, `${line}\n`).join(''))));
  fc.assert(
    fc.property(fc.oneof(damaged(Buffer.from(events.join(''))), changed), (rest) => {
      expect(recover(Buffer.concat([Buffer.from(opening), rest]))).toMatchObject({
        recovered: [{ id: second.id, status: 'test-failed' }],
        left: [],
        results: 2,
        damage: [],
      });
    }),
  );
});

test('a journal with any first line harms no other result', async () => {
  const { lines, recover } = await crashed();
  fc.assert(
    fc.property(fc.oneof(mutated(JSON.parse(lines[0])), damaged(Buffer.from(lines[0].trim()))), (opening) => {
      const { recovered, results, damage } = recover(`${opening}\n${lines.slice(1).join('')}`);
      expect({ results, damage }).toEqual({ results: 1 + recovered.length, damage: [] });
    }),
  );
});

test('a lab that dies at any byte of storing a result leaves one result for that test, and no damage', async () => {
  const { second, lines, recover } = await crashed();
  const length = Buffer.byteLength(JSON.stringify(second));
  fc.assert(
    fc.property(fc.nat(length + 1), (written) => {
      const { recovered, ...rest } = recover(lines.join(''), written);
      expect(rest).toMatchObject({ left: [], results: 2, damage: [] });
      expect(recovered.map(({ cause }) => cause)).toEqual(written < length ? ['lab-crashed'] : []);
    }),
  );
});
