// The ports that every Tiny Tapeout top module has.

export const OUTPUT_PORTS: readonly string[] = ['uo_out', 'uio_out', 'uio_oe'];

export const PORT_WIDTHS: ReadonlyMap<string, number> = new Map([
  ...Object.entries({ clk: 1, rst_n: 1, ena: 1, ui_in: 8, uio_in: 8 }),
  ...OUTPUT_PORTS.map((name) => [name, 8] as const),
]);
