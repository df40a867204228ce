/** `1 frame`, `2 frames`. */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `up, down and left`. */
export function listOf(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}
