// The faults that no test can catch, each with the reason why it cannot reach a pin.

export const CANNOT_REACH_A_PIN: ReadonlyMap<string, string> = new Map([]);
