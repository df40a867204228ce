/**
 * How long after a clock edge a design's outputs have been seen to change. A cycle that is cut short, by a reset or by
 * the end of a trace, may be over before its outputs arrive.
 */
export class OutputDelay {
  private longest: number | undefined;

  note(sinceEdge: number): void {
    if (sinceEdge >= (this.longest ?? 0)) this.longest = sinceEdge;
  }

  /** Whether an output could still be on its way at this time after the edge. */
  mayExceed(sinceEdge: number): boolean {
    return this.longest === undefined || this.longest >= sinceEdge;
  }
}
