// A direction and its opposite differ in bit 0.
export const DIRECTIONS = ['NORTH', 'SOUTH', 'WEST', 'EAST'] as const;
export const [NORTH, SOUTH, WEST, EAST] = [0, 1, 2, 3];
