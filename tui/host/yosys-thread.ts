// What a worker thread does before it loads Yosys, so that it can be ended at any moment.

/**
 * Node 20 crashes if a thread ends during `compileStreaming`: V8 frees the module while it is still checking it in the
 * background. A thread cannot end in the middle of a synchronous compile, so Yosys's loader is given that instead.
 * Each thread has its own `WebAssembly`, so no other code is affected.
 */
export function prepareThreadForYosys(): void {
  const compileStreaming = async (response: Response) => new WebAssembly.Module(await response.arrayBuffer());
  Object.assign(WebAssembly, { compileStreaming });
}
