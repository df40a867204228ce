import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A file or folder of this package, whether this code runs from source, from dist/ or from the bundle. */
export function packagePath(...parts: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('snake-asic/package.json')), ...parts);
}
