// Finding a Python that can run prepare.py, which does the rest and reports in lines of JSON.
import { spawn } from 'node:child_process'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'

const SCRIPT = fileURLToPath(new URL('prepare.py', import.meta.url))
const VERSIONED = 'python3.15'
// A Mac's own python3 is too old, or opens a dialog.
const PYTHONS = { darwin: [VERSIONED, 'python3'], win32: ['python', 'py -3', 'python3', VERSIONED] }
const INSTALLED = PYTHONS[process.platform] ?? ['python3', 'python', VERSIONED]
const THROUGH_UV = 'uv run --no-project --python 3.15 python' // which uv downloads if it must

const DOWNLOADING = {
  en: 'No suitable Python is on PATH, so uv is getting one. The tool will appear by itself.',
  zh: 'PATH 中没有合适的 Python，正在通过 uv 获取。完成后工具会自动出现。',
}
const NO_PYTHON = {
  en: 'No Python was found on PATH. Install uv, or Python 3.15 or later, and restart DSH.',
  zh: 'PATH 中没有找到 Python。请安装 uv 或 Python 3.15 及以上版本，然后重启 DSH。',
}
const NO_DOWNLOAD = {
  en: 'uv could not get a Python. Install Python 3.15 or later, or set UV_PYTHON_INSTALL_MIRROR, and restart DSH.',
  zh: 'uv 未能获取 Python。请安装 Python 3.15 及以上版本，或设置 UV_PYTHON_INSTALL_MIRROR，然后重启 DSH。',
}
const INTERRUPTED = {
  en: 'Its setup was interrupted. It starts over at a later message, or when DSH restarts.',
  zh: '安装过程被中断。稍后再发消息或重启 DSH 时会重新开始。',
}

// Resolves to {python, message}, with either missing. `onProgress` gets a message when it will take a while.
export async function prepareEnvironment(folder, onProgress) {
  let unfit
  for (const command of [...INSTALLED, THROUGH_UV]) {
    const usesUv = command === THROUGH_UV
    const { ran, state, ...outcome } = await run(command, folder, onProgress, usesUv && DOWNLOADING)
    if (state === 'working') return { message: INTERRUPTED }
    if (state === 'ready' || state === 'failed') return outcome
    if (state) unfit = unfit?.state === 'unfit' ? unfit : { state, ...outcome } // the nearest miss
    else if (usesUv && ran && unfit?.state !== 'unfit') return { message: NO_DOWNLOAD }
  }
  return { message: unfit?.message ?? NO_PYTHON }
}

// Resolves to the script's last report.
function run(command, folder, onProgress, whileSilent) {
  const [program, ...options] = command.split(' ')
  // Detached and unreferenced: a setup outlives a short headless run, and does not keep it from ending.
  const child = spawn(program, [...options, '-B', '-E', SCRIPT, folder], {
    cwd: homedir(), // a project's folder could choose another Python, or on Windows supply one
    env: environment(),
    stdio: ['ignore', 'pipe', 'ignore'],
    detached: true,
    windowsHide: true,
  })
  const silence = whileSilent && setTimeout(onProgress, 2000, whileSilent).unref()
  let last = {}
  createInterface(child.stdout).on('line', (line) => {
    if (!line.includes('"state": ')) return
    clearTimeout(silence)
    last = JSON.parse(line)
    if (last.state === 'working') onProgress(last.message)
  })
  child.unref()
  child.stdout.unref()
  return new Promise((resolve) => {
    child.on('error', () => resolve({})).on('close', () => resolve({ ran: true, ...last }))
  }).finally(() => clearTimeout(silence))
}

// An app that was not started from a shell lacks the folders that uv and Homebrew install into.
function environment() {
  const key = Object.keys(process.env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH'
  const homebrew = process.platform === 'darwin' ? ['/opt/homebrew/bin', '/usr/local/bin'] : []
  const folders = [process.env[key], join(homedir(), '.local', 'bin'), ...homebrew]
  return { ...process.env, [key]: folders.filter(Boolean).join(delimiter) }
}
