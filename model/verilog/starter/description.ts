// The files that describe a project: to Tiny Tapeout's tools, to the readers of its datasheet, and to its author.

import type { Files } from '../project.ts';
import type { ChipFacts } from './chip-facts.ts';

export function descriptionFiles(facts: ChipFacts, top: string, sources: readonly string[]): Files {
  return {
    'info.yaml': infoYaml(facts, top, sources),
    'README.md': readme(facts, top),
    'docs/info.md': datasheet(facts),
    '.gitignore': '__pycache__/\ntest/sim_build/\ntest/results.xml\ntest/tb.fst\nfpga/build/\n',
  };
}

function infoYaml({ title, description, tiles, pinout }: ChipFacts, top: string, sources: readonly string[]): string {
  const pinsOf = (port: string): string =>
    Array.from({ length: 8 }, (_, bit) => `  ${port}[${bit}]: "${pinout[`${port}[${bit}]`] ?? ''}"`).join('\n');
  return `# What Tiny Tapeout's tools, and snake-asic, know about this project.
project:
  title: "${title}"
  author: "" # Put your name here.
  description: "${description}"
  language: "Verilog"
  clock_hz: 10000000

  # This is an estimate, scaled from the original Snake chip, which took 1x2. Only a layout run can confirm it.
  tiles: "${tiles}"

  top_module: ${JSON.stringify(top)}

  # Every Verilog file of the design, in src/, one on each line. The Makefiles in test/ and fpga/ read this list.
  source_files:
${sources.map((name) => `    - ${JSON.stringify(name)}`).join('\n')}

# All 24 pins must be listed. An empty name means that the pin is not used.
pinout:
${['ui', 'uo', 'uio'].map(pinsOf).join('\n\n')}

yaml_version: 6
`;
}

function readme({ name, title, description }: ChipFacts, top: string): string {
  return `# ${title}

${description}, as a Tiny Tapeout project.

\`\`\`sh
# Play it. Save a file in src/, and the game reloads.
snake-asic play --rtl .

# See in which games it differs from the chip that it started as.
snake-asic compare . --chip ${name}

# Run the test. It needs Icarus Verilog, and: pip install -r test/requirements.txt
make -C test

# Build it for an iCEBreaker board. See fpga/README.md.
make -C fpga
\`\`\`

| Path | Holds |
|---|---|
| \`src/\` | The Verilog. When you add a file, list it in \`info.yaml\` |
| \`info.yaml\` | The top module, the source files, the pins and the size |
| \`docs/info.md\` | The project's page in the shuttle's datasheet |
| \`test/\` | A cocotb test, and a model of the board for writing more |
| \`fpga/\` | The top module, pins and build for the iCEBreaker |

## To tape it out

1. Make a repository from Tiny Tapeout's Verilog template for the shuttle, which has the workflows that lay the chip
   out, and copy these files over the template's.
2. Put your name in \`info.yaml\`.
3. Give the top module a name that no one else on the shuttle has. \`${top}\` stands in \`src/\`, \`info.yaml\`,
   \`test/tb.v\` and \`fpga/\`.

## Credit

The Verilog comes from snake-asic, under the Apache-2.0 licence. The game and its pins follow the "Minimal Snake Game
ASIC" by Valeria Molano, Luisa Fernanda Avendaño and Juan David Guerrero Balaguera.
`;
}

function datasheet({ howItWorks, howToPlay, pinout }: ChipFacts): string {
  return `## How it works

${howItWorks}

## How to test

Give the chip a 10 MHz clock, and reset it.

${howToPlay}

## External hardware

- Four MAX7219 modules of 8x8 LEDs, chained top left, top right, bottom left, bottom right. They need a 5 V supply,
  and a level shifter such as a 74AHCT125 on DIN, CLK and CS.
- A push button from each input in the pinout to ground, with a pull-up resistor.
${'uo[3]' in pinout ? '- A piezo speaker, through a 330 ohm resistor.\n' : ''}- To show the score, if you wish: two BCD decoders and seven-segment digits.
`;
}
