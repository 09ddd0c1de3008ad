import { mediaTypeOf } from '../../connect/media.ts';

const MOST_MEGAPIXELS = 40;

/** What JPEG and a colour profile may do to a channel. */
const TOLERANCE = 12;

async function pixelsOf(bytes: Buffer): Promise<Uint8Array | undefined> {
  // Outside the try, so that a decoder which fails to load is not taken for a broken screenshot.
  const { default: jpeg } = await import('jpeg-js');
  const { PNG } = await import('pngjs');
  try {
    if (mediaTypeOf(bytes) === 'image/jpeg')
      return jpeg.decode(bytes, { useTArray: true, maxResolutionInMP: MOST_MEGAPIXELS }).data;
    return bytes.readUInt32BE(16) * bytes.readUInt32BE(20) <= MOST_MEGAPIXELS * 1e6
      ? PNG.sync.read(bytes).data
      : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a PNG or a JPEG is mostly of this colour. Undefined where it does not decode. */
export async function showsColour(bytes: Buffer, colour: number[]): Promise<boolean | undefined> {
  const pixels = await pixelsOf(bytes);
  if (!pixels) return undefined;
  let matching = 0;
  for (let at = 0; at < pixels.length; at += 4)
    if (colour.every((value, channel) => Math.abs((pixels[at + channel] as number) - value) <= TOLERANCE)) matching++;
  return matching > pixels.length / 4 / 4;
}
