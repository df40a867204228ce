import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError, printable } from '../../../model/errors.ts';

const CHUNK_BYTES = 2 ** 18;

export async function* gunzip(file: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    // An error in the pipeline also ends the iteration, so the callback has nothing to do.
    yield* pipeline(chunks, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!code?.startsWith('Z_')) throw error;
    const cause = code === 'Z_BUF_ERROR' ? 'is cut off' : `is damaged: ${message}`;
    throw new InputError(`${printable(file)} ${cause}; compress or copy it again`);
  }
}
