import { stringsIn, tryParse } from '../../fixture-server/protocol/json.ts';
import { agreements, MARKER_PATTERN } from '../cases/markers.ts';
import type { Event } from '../recording/events.ts';

const BASE64 = /^[A-Za-z0-9+/]{200,8192}={0,2}$/;

/**
 * Cuts the fixture's own words out of a text that is otherwise the client's, such as a system prompt.
 * An excerpt is a marker with as much on either side of it as agrees with what the server sent, or the Base64 of a medium.
 */
export class Excerpts {
  readonly #sources = new Map<string, { text: string; at: number }>();
  readonly #media = new Set<string>();
  #read = 0;

  constructor(private readonly events: Event[]) {}

  in(text: string): string[] {
    this.#catchUp();
    const spans = agreements(text, (marker) => this.#sources.get(marker));
    return [
      ...spans.map(({ from, to }) => text.slice(from, to)),
      ...[...this.#media].filter((data) => text.includes(data)),
    ];
  }

  #catchUp(): void {
    for (const event of this.events.slice(this.#read)) {
      if (event.kind !== 'message' || event.from !== 'server') continue;
      for (const text of stringsIn(tryParse(event.text))) {
        if (BASE64.test(text)) this.#media.add(text);
        for (const { 0: marker, index } of text.matchAll(MARKER_PATTERN))
          this.#sources.set(marker, { text, at: index });
      }
    }
    this.#read = this.events.length;
  }
}
