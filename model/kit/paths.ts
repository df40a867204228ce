// The two parts of a dotted path.

type Named = { readonly path: string };

/** Empty at the top. */
export function scopeOf({ path }: Named): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('.')));
}

export function localNameOf({ path }: Named): string {
  return path.slice(path.lastIndexOf('.') + 1);
}
