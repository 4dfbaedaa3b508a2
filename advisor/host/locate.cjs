// Preloaded into `dsh --version`, to tell which program is behind an npx, a shim or a version manager.
const [program, script, ...rest] = process.argv
if (rest.join(' ') === '--version') {
  const isOneExecutable = process.pkg || script === program
  const command = isOneExecutable ? [process.execPath] : [process.execPath, ...process.execArgv, script]
  require('node:fs').writeSync(2, `launcher: ${JSON.stringify(command)}\n`)
}
