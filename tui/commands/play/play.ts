// `play`: puts a viewer on a board, and sees to it that any way out saves the game and leaves the terminal clean.

import type { WiringOptions } from '../../../model/board/wiring.ts';
import { InputError, printable } from '../../../model/errors.ts';
import type { Link, Speed } from '../../../model/session/protocol.ts';
import { Session } from '../../../model/session/session.ts';
import { openSource, type SourceOptions } from '../../host/session-source.ts';
import { Viewer } from '../../viewer/viewer.ts';
import type { LinkEvents } from './connect.ts';
import { ScriptRecorder } from './script-recorder.ts';

export interface PlayOptions extends SourceOptions, WiringOptions {
  readonly replay?: boolean;
  readonly record?: string;
  readonly autopilot?: boolean;
  readonly speed?: Speed;
  readonly at?: number;
  readonly keyRepeat?: boolean;
  readonly ascii?: boolean;
  readonly connect?: URL;
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** With neither, the player quit. */
interface Ending {
  readonly signal?: NodeJS.Signals;
  readonly error?: unknown;
}

export async function play(options: PlayOptions): Promise<void> {
  const { record, connect: url } = options;
  if (!process.stdin.isTTY || !process.stdout.isTTY || process.env.TERM === 'dumb') {
    throw new InputError(
      'the viewer needs a terminal; use "snake-asic run SCRIPT", or "snake-asic serve" and a browser',
    );
  }
  const { script, inputs, verilog } = await openSource(options);
  const recorder = record === undefined ? undefined : await ScriptRecorder.open(record, inputs);

  const joinHere = (events: LinkEvents): Link => {
    const session = new Session(script, { ...options, wiring: options, onHistory: recorder?.follow });
    verilog?.follow(session);
    return session.join(events.receive);
  };
  const join = url ? (await import('./connect.ts')).connect.bind(null, url) : joinHere;

  let viewer: Viewer | undefined;
  let end!: (ending: Ending) => void;
  const ended = new Promise<Ending>((resolve) => {
    end = resolve;
  });
  const quit = (signal?: NodeJS.Signals): void => end({ signal });
  const fail = (error: unknown): void => end({ error });
  const look = { colour: !process.env.NO_COLOR, ascii: options.ascii === true || lacksUnicode(process.env) };
  const link: Link = join({
    receive(message) {
      if (message.type === 'view')
        viewer ??= new Viewer(message, {
          link,
          look,
          isRecording: !!recorder,
          filtersRepeats: !options.keyRepeat,
          quit,
        });
      viewer?.receive(message);
    },
    onOpen: () => viewer?.setLost(undefined),
    onLost: (reason) => viewer?.setLost(reason),
    onRestart: () => viewer?.say('the server has been restarted, so this is a new game', true),
    onFailure: fail,
  });
  if (recorder) recorder.onProblem = (text) => viewer?.say(text, true);

  // These stay to the end, so that a second signal cannot cut the saving short.
  for (const signal of SIGNALS) process.on(signal, quit);
  for (const stream of [process.stdin, process.stdout, process.stderr]) stream.on('error', () => quit('SIGHUP'));
  process.stdin.on('end', () => quit('SIGHUP'));
  process.on('uncaughtException', fail);

  const { signal, error } = await ended;
  link.close();
  void verilog?.close();
  try {
    await recorder?.close();
  } finally {
    viewer?.close();
    process.off('uncaughtException', fail);
  }
  for (const path of viewer?.saved ?? []) console.log(`saved ${path}`);
  for (const { text, isError, script } of recorder?.outcomes ?? []) {
    console[isError ? 'error' : 'log'](printable(isError ? `snake-asic: ${text}` : text));
    if (script) process.stdout.write(script);
    if (isError) process.exitCode = 2;
  }
  for (const each of SIGNALS) process.off(each, quit);
  if (error !== undefined) throw error;
  if (signal) process.kill(process.pid, signal);
}

/** With no locale set, as in most containers, the terminal is likely to be a modern one all the same. */
function lacksUnicode({ LC_ALL, LC_CTYPE, LANG, TERM = '' }: NodeJS.ProcessEnv): boolean {
  return !/utf-?8/i.test(LC_ALL || LC_CTYPE || LANG || 'UTF-8') || /^(linux|vt\d)/.test(TERM);
}
