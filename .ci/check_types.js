// tsc on every script that tsconfig.json does not exclude. Its command line would also report
// on the excluded scripts that these import.

import ts from "typescript";

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
const program = ts.createProgram(fileNames, options);
const problems = ts.sortAndDeduplicateDiagnostics([
  ...errors,
  ...fileNames.flatMap((name) => ts.getPreEmitDiagnostics(program, program.getSourceFile(name))),
]);

process.stdout.write(ts.formatDiagnostics(problems, ts.createCompilerHost(options)));
console.log(`tsc: ${problems.length} problems in ${fileNames.length} scripts`);
process.exitCode = problems.length ? 1 : 0;
