// Verilog, and how to build one circuit from it.

/** Text by path. A path has `/` between its parts, and is spelled as the user should see it in a message. */
export type Files = Readonly<Record<string, string>>;

export interface VerilogProject {
  readonly top: string;
  /** The files to compile, in the order in which they must be read. */
  readonly sources: readonly string[];
  /** The sources, and every file that they include or read with `$readmemh`. */
  readonly files: Files;
  /** Where an included or read file is looked for, after the folder of the source that names it. */
  readonly searchFolders: readonly string[];
  /** `-D NAME=VALUE`. A bare `-D NAME` has the value `1`. */
  readonly defines: Readonly<Record<string, string>>;
  /** `--param NAME=VALUE`, for the top module. Each value is a Verilog constant. */
  readonly parameters: Readonly<Record<string, string>>;
}
