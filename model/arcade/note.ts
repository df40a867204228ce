/** `__` is a rest. */
export const NOTES = '__ E3 F3 G3 A3 B3 C4 D4 E4 F4 G4 A4 C5 E5 G5 C6'.split(' ');
export const [__, E3, F3, G3, A3, B3, C4, D4, E4, F4, G4, A4, C5, E5, G5, C6] = NOTES.keys();
