/** The states in which arcade_core rests, each with a picture of its own. They are its first, in this order. */
export const SCREENS = ['TITLE', 'PLAY', 'PAUSE', 'CRASH', 'BLAST', 'SCORE', 'WON'] as const;
