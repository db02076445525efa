// Prints the report of `plummet-portable`. Its argument is that crate as a WebAssembly module.
const module_ = new WebAssembly.Module(require("fs").readFileSync(process.argv[2]));
const { exports: engine } = new WebAssembly.Instance(module_);
const start = engine.plummet_report() >>> 0;
const bytes = new Uint8Array(engine.memory.buffer, start);
process.stdout.write(Buffer.from(bytes.subarray(0, bytes.indexOf(0))));
