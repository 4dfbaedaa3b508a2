// Running the server and the consent gate, in place of any rows that `attach` wrote.
import { fileURLToPath } from 'node:url'
import * as gate from '../advisor/host/gate.mjs'

const ATTACHED_SERVER = 'plugin-advisor-mcp'
const ATTACHED_ROWS = [ATTACHED_SERVER, 'plugin-advisor-gate']
const SCRIPT = fileURLToPath(new URL('serve.py', import.meta.url))
const CALL_TIMEOUT_MS = 30 * 60_000

export async function connect(ctx, python, settings) {
  const loader = ctx.get('loader')
  const client = loader.unwrapExports(await ctx.fiber.entry.parent.tree.import('@deepseek-ai/dsh-mcp-client'))
  const attached = () => [...loader.entries()].filter(isAttached)
  let running = []
  let stopped
  let queue = Promise.resolve()
  const inTurn = (step) => (queue = queue.catch(() => {}).then(step))

  async function takeOver() {
    if (running.length) return
    const rows = attached()
    for (const row of rows) {
      await row.refresh()
      await row.fiber?.await()
      await row.update({ disabled: true }) // in memory only
    }
    const usersLines = rows.find((row) => row.options.id === ATTACHED_SERVER)?.options.config?.env
    running = [ctx.plugin(gate), ctx.plugin(client, serverConfig(ctx, python, settings, usersLines))]
    await Promise.all(running.map((fiber) => fiber.await()))
  }

  // A change to a patch file starts those rows again, and DSH would undo it if our server still held the name.
  ctx.on('loader/patch-context', async (row, next) => {
    if (isAttached(row) && running.length) {
      stopped = Promise.all(running.splice(0).map((fiber) => fiber.dispose()))
      stopped.then(() => loader.await()).finally(() => inTurn(takeOver)).catch(() => {})
    }
    if (isAttached(row)) await stopped
    return next()
  }, { global: true })

  await inTurn(takeOver)
}

function isAttached(row) {
  return ATTACHED_ROWS.includes(row.options.id)
}

function serverConfig(ctx, python, settings, usersLines) {
  return {
    serverName: 'advisor',
    transport: 'stdio',
    command: python,
    args: ['-I', SCRIPT],
    toolCallTimeoutMs: CALL_TIMEOUT_MS,
    env: {
      ...usersLines,
      DSH_HOME: ctx.get('dshHomePath')(),
      ADVISOR_NODE: process.execPath,
      ADVISOR_DSH: process.argv[1] ?? '',
      ADVISOR_PROFILE_URL: ctx.baseUrl ?? '',
      ADVISOR_ROW_SETTINGS: JSON.stringify(settings ?? {}),
    },
  }
}
