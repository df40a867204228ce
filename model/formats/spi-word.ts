import { Address, addressOf, DIGITS } from '../board/max7219.ts';
import { hex } from './text-records.ts';

/** What an SPI word tells a MAX7219. */
export function describeWord(word: number): string {
  const [address, data] = [addressOf(word), word & 0xff];
  if (address >= 1 && address <= DIGITS) return `digit ${address}`;
  const meanings: Record<number, string> = {
    [Address.decodeMode]: data === 0 ? 'no decoding' : `decode 0x${hex(data, 2)}`,
    [Address.intensity]: `intensity ${data & 15}`,
    [Address.scanLimit]: `scan ${(data & 7) + 1} digits`,
    [Address.shutdown]: data & 1 ? 'leave shutdown' : 'shut down',
    [Address.displayTest]: data & 1 ? 'display test on' : 'display test off',
  };
  return meanings[address] ?? 'no-op';
}
