// What a server process can do to its streams.
import { z } from 'zod';
import { behaviour, ON, onToolCall, type Stdout } from './behaviour.ts';
import { UNKNOWN_NOTIFICATION } from './notifications.ts';

/** Long enough that the two halves of a split write come in separate reads. */
const SPLIT_GAP_MS = 100;

function writeTogether(stdout: Stdout, ...lines: string[]): void {
  if (lines.every((line) => stdout.record(line))) stdout.send(`${lines.join('\n')}\n`);
}

export const STDIO = {
  'stdout-noise': behaviour({
    revision: 1,
    summary: 'Writes this line to stdout before every message.',
    options: z.string().regex(/^[^\r\n]*$/),
    start: (noise) => ({ write: (text, stdout) => writeTogether(stdout, noise, text) }),
  }),

  'coalesce-writes': behaviour({
    revision: 1,
    summary: "Sends a tool's result in one write with a notification before it and another after.",
    options: ON,
    start: () => ({
      write(text, stdout) {
        const other = text.includes('"content":') ? [JSON.stringify(UNKNOWN_NOTIFICATION)] : [];
        writeTogether(stdout, ...other, text, ...other);
      },
    }),
  }),

  'split-writes': behaviour({
    revision: 1,
    summary: 'Sends a message in two writes, cut inside its first multi-byte character.',
    options: ON,
    start: (_on, fixture) => ({
      async write(text, stdout) {
        if (!stdout.record(text)) return;
        const bytes = Buffer.from(`${text}\n`);
        const cut = bytes.findIndex((byte) => byte > 0x7f) + 1;
        if (cut > 0) {
          stdout.send(bytes.subarray(0, cut));
          await fixture.progress.pause(SPLIT_GAP_MS);
        }
        stdout.send(bytes.subarray(cut));
      },
    }),
  }),

  crlf: behaviour({
    revision: 1,
    summary: 'Ends each message with CRLF.',
    options: ON,
    start: () => ({ write: (text, stdout) => void (stdout.record(text, 'crlf') && stdout.send(`${text}\r\n`)) }),
  }),

  'stderr-flood': behaviour({
    revision: 1,
    summary: 'A tool call writes `bytes` to stderr, and is answered once the client has taken them.',
    options: z.strictObject({ bytes: z.int().min(1).max(4_000_000) }),
    start: ({ bytes }) =>
      onToolCall(undefined, async (call, next) => {
        await call.link.writeStderr?.(''.padEnd(bytes, `${'A line of the server log.'.padEnd(999)}\n`));
        return next(call);
      }),
  }),

  'outlast-signal': behaviour({
    revision: 1,
    summary: 'After a signal, reads on for 50 ms, so that a stdin which was closed at the same time counts as closed.',
    options: ON,
    start: () => ({ signalGraceMs: 50 }),
  }),

  crash: behaviour({
    revision: 1,
    summary: 'The server process dies, once, at a call of the tool `on`.',
    options: z.strictObject({ on: z.string() }),
    start({ on }, fixture) {
      let crashed = false;
      return onToolCall(on, (call, next) => {
        if (!crashed) {
          call.link.interrupt?.(0);
          fixture.hasChanged = true;
        }
        crashed = true;
        return next(call);
      });
    },
  }),
};
