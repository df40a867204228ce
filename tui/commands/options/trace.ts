/** The help for the `<trace>` argument of any command. */
export const TRACE_HELP = 'a VCD, FST, sigrok (.sr) or CSV file, gzipped or not; - is standard input';
