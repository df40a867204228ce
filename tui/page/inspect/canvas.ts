export interface Surface {
  readonly context: CanvasRenderingContext2D;
  /** One of the colours that base.css names. */
  colour(name: string): string;
}

/** Readies a canvas to be drawn in CSS pixels, as sharply as the screen allows. */
export function clearCanvas(canvas: HTMLCanvasElement, width: number, height: number): Surface {
  canvas.style.height = `${height}px`;
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const style = getComputedStyle(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  return { context, colour: (name) => style.getPropertyValue(`--${name}`) };
}
