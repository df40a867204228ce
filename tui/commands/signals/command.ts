import type { Command } from 'commander';
import { examples } from '../options/common.ts';
import { TRACE_HELP } from '../options/trace.ts';

export function signalsCommand(program: Command): void {
  program
    .command('signals')
    .summary("list a trace's signals")
    .description("List a trace's signals, each with its width and its last value.")
    .argument('<trace>', TRACE_HELP)
    .option('--json', 'print an array of {name, width, final}')
    .addHelpText('after', examples('signals capture.sr', 'signals tb.fst --json'))
    .action(async (path: string, { json = false }: { json?: boolean }) => {
      const { listTrace } = await import('./list-trace.ts');
      await listTrace(path, json);
    });
}
