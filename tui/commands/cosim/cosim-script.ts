import { BUTTONS } from '../../../model/board/buttons.ts';
import { counted } from '../../../model/counted.ts';
import { InputError, printable } from '../../../model/errors.ts';
import { CHIP_NAMES, type ChipName, getChip } from '../../../model/game/chips.ts';
import { chipBehindVerilog, type Script, scriptFor } from '../../../model/script.ts';
import { formatDiagnosis } from '../../../model/verify/diagnosis.ts';
import type { Column } from '../../../model/verify/lockstep/columns.ts';
import { abridged, formatUnexercised, formatVerdict, MOST_LISTED, toText } from '../../../model/verify/report.ts';
import { unexercisedBy } from '../../../model/verify/unexercised.ts';
import type { VerilogProject } from '../../../model/verilog/project.ts';
import type { ResolvedProject } from '../../../model/verilog/resolve/resolve.ts';
import { type CosimVerdict, cosimulate } from '../../../tb/icarus/cosimulate.ts';
import { diagnose } from '../../../tb/icarus/diagnose.ts';
import { commandLine, pathWord } from '../../host/command-line.ts';
import { tidyOnInterrupt } from '../../host/interrupts.ts';
import { type Output, print, printAside, ReaderGone, withOutputs } from '../../host/outputs.ts';
import { withProgress } from '../../host/progress.ts';
import { readScriptText } from '../../host/read-script.ts';
import { projectOfChip, readProject } from '../../host/verilog-project.ts';
import { ignoreWords } from '../options/ignore.ts';
import { timerShiftWords } from '../options/timer-shift.ts';
import { type VerilogOptions, verilogWords } from '../options/verilog.ts';

export interface CosimCommandOptions extends VerilogOptions {
  readonly chip?: ChipName;
  readonly rtl?: string[];
  readonly ignore?: Column[];
  readonly timerShift?: number;
  readonly until?: number;
  readonly vcd?: string;
}

/** How far past a mismatch the command that reproduces it runs. */
const CYCLES_PAST_MISMATCH = 10;

export async function cosimScript(path: string, options: CosimCommandOptions): Promise<void> {
  const { rtl, ignore, vcd } = options;
  const script = scriptAt(path, options);
  const project = await (rtl ? readProject(rtl, { ...options, chip: script.chip }) : projectOfChip(script.chip));
  checkIsForChip(project, script, options);

  const verdict = await withOutputs([path, ...project.inputs], (outputs) => {
    const onTrace = vcd === undefined ? undefined : traceWriter(outputs.open('--vcd', vcd));
    const run = { project, atPins: rtl !== undefined, ignore, onTrace, onInterrupt: tidyOnInterrupt };
    return withProgress('co-simulating', script.end, (onProgress) => cosimulate(script, { ...run, onProgress }));
  });
  if (!verdict.mismatch && !verdict.hasChanged) {
    const cause = `no output changed on either side in ${counted(script.end, 'cycle')}, so nothing was compared`;
    throw new InputError(`${cause}; run for longer, with reset released and the SPI pins not ignored`);
  }

  const say = vcd === '-' ? printAside : print;
  if (verdict.mismatch) process.exitCode = 1;
  say(formatVerdict(verdict, 'Verilog', describeProject(project, verdict, options)));
  if (verdict.mismatch) say(unequalTimers(script, options) ?? (await findCause(script, verdict, project)));
  else say(formatUnexercised(unexercisedBy(script), { inputs: rtl ? ['ena low', 'uio_in other than 0'] : [] }));
  say(formatWarnings(verdict.warnings));
  if (verdict.mismatch) {
    const words = wordsToRepeat(path, script, options, verdict.mismatch.cycle + CYCLES_PAST_MISMATCH);
    say(`\nTo see it again, with a trace of every wire:\n  ${commandLine(words)}\n`);
  }
}

function scriptAt(path: string, options: CosimCommandOptions): Script {
  const { chip: asked, rtl, timerShift, until, parameters } = options;
  // As in the Verilog, any value but 0 switches it on.
  const fc16 = /[1-9a-f]/i.test(parameters?.FC16?.replace(/^\d*'s?[bodh]/i, '') ?? '');
  const text = readScriptText(path);
  const chip = getChip(rtl ? (asked ?? chipBehindVerilog(text)) : scriptFor(text, asked).chip.name, timerShift, fc16);
  // The user's Verilog may read inputs that our chip does not, and a script may press them to find out.
  const script = scriptFor(text, rtl ? { ...chip, buttons: BUTTONS } : chip);
  return { ...script, end: until ?? script.end };
}

function checkIsForChip({ top, parameters }: VerilogProject, { chip }: Script, options: CosimCommandOptions): void {
  if (options.timerShift && !('TIMER_SHIFT' in parameters)) {
    throw new InputError(`--timer-shift: ${printable(top)} has no parameter TIMER_SHIFT; add it, as rtl/ has`);
  }
  if (top === chip.design.name || options.top !== undefined) return;
  const other = CHIP_NAMES.find((name) => getChip(name).design.name === top);
  if (other) {
    throw new InputError(`the Verilog has no top module ${chip.design.name}; for its ${top}, use --chip ${other}`);
  }
}

/** If the trace's reader goes away, as `head` does, the run still goes on to its verdict. */
function traceWriter(output: Output): (chunk: Uint8Array) => Promise<void> {
  return (chunk) =>
    output.writeAsync(chunk).catch((error) => {
      if (!(error instanceof ReaderGone)) throw error;
    });
}

function describeProject(project: ResolvedProject, { floating }: CosimVerdict, { rtl }: CosimCommandOptions): string[] {
  const { top, topFile, sources, unneeded, parameters, defines } = project;
  const list = (title: string, settings: Readonly<Record<string, string>>): string[] => {
    const pairs = Object.entries(settings).map(([name, value]) => `${name} = ${value}`);
    return pairs.length > 0 ? [`${title}: ${pairs.join(', ')}`] : [];
  };
  const others = sources.length > 1 ? `, with ${counted(sources.length - 1, 'other file')}` : '';
  return [
    ...(rtl ? [`Top module: ${top} in ${topFile}${others}; its outputs are uo_out, uio_out and uio_oe`] : []),
    ...(floating.length > 0 ? [`Inputs left unconnected, and so z: ${abridged(floating)}`] : []),
    ...(unneeded.length > 0 ? [`Left out, as the top does not use them: ${abridged(unneeded)}`] : []),
    ...list('Parameters set', parameters),
    ...list('Macros set', defines),
  ].map(printable);
}

function formatWarnings(warnings: readonly string[]): string {
  if (warnings.length === 0) return '';
  const more = warnings.length > MOST_LISTED ? [`and ${warnings.length - MOST_LISTED} more`] : [];
  // An error at run time says more than any number of the compiler's warnings.
  const ranked = warnings.toSorted((one, other) => Number(/^ERROR/.test(other)) - Number(/^ERROR/.test(one)));
  return toText(['', 'Icarus said:', ...[...ranked.slice(0, MOST_LISTED), ...more].map((line) => `  ${line}`)]);
}

function unequalTimers({ chip }: Script, { parameters }: CosimCommandOptions): string | undefined {
  const [given, ours] = [parameters?.TIMER_SHIFT, chip.parameters.TIMER_SHIFT];
  if (given === undefined || Number(given.replace(/^\d*'d/, '')) === ours) return undefined;
  return `\n--param set TIMER_SHIFT in the Verilog alone, and the model's is ${ours}; to set both, use --timer-shift instead\n`;
}

async function findCause(script: Script, { inside, otherChip }: CosimVerdict, project: VerilogProject) {
  if (!inside || otherChip) return '';
  try {
    const diagnosis = await withProgress('looking for the cause', inside.cycle + 1, (onProgress) =>
      diagnose(script, inside, { project, onProgress, onInterrupt: tidyOnInterrupt }),
    );
    return `\n${formatDiagnosis(inside, diagnosis)}`;
  } catch (error) {
    // The mismatch stands, whatever becomes of the second run.
    if (error instanceof InputError) return `\nThe search for the cause failed: ${error.message}\n`;
    throw error;
  }
}

function wordsToRepeat(path: string, { chip }: Script, options: CosimCommandOptions, end: number): string[] {
  const { rtl, ignore, timerShift } = options;
  return [
    ...['cosim', pathWord(path), '--chip', chip.name],
    ...(rtl ? ['--rtl', ...rtl.map(pathWord), ...verilogWords(options)] : []),
    ...[...ignoreWords(ignore), ...timerShiftWords(timerShift)],
    ...['--until', String(end), '--vcd', 'mismatch.vcd'],
  ];
}
