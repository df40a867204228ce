export function verilogSurvivors(): Map<string, string> {
  return new Map();
}
