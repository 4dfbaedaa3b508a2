// Running the server and the consent script, in place of any rows that `attach` wrote.
import { fileURLToPath } from 'node:url'
import * as gate from '../advisor/host/gate.mjs'

const ATTACHED_SERVER = 'plugin-advisor-mcp'
const ATTACHED_ROWS = [ATTACHED_SERVER, 'plugin-advisor-gate']
const SCRIPT = fileURLToPath(new URL('serve.py', import.meta.url))
const CALL_TIMEOUT_MS = 30 * 60_000

export async function connect(ctx, python, settings) {
  const loader = ctx.get('loader')
  const client = loader.unwrapExports(await ctx.fiber.entry.parent.tree.import('@deepseek-ai/dsh-mcp-client'))
  const usersLines = (await holdBackAttachedRows(ctx, loader))?.options.config?.env
  const fibers = [ctx.plugin(gate), ctx.plugin(client, serverConfig(ctx, python, settings, usersLines))]
  await Promise.all(fibers.map((fiber) => fiber.await()))
}

// Two servers can't share a name, and a bundle's patch can't reach rows of a later file. So they are disabled in
// memory, now and each time that DSH reads the patch files again. Returns the server's row, if there is one.
async function holdBackAttachedRows(ctx, loader) {
  let isHolding = true
  ctx.effect(() => () => (isHolding = false))
  function hold(row) {
    const update = row.update.bind(row)
    row.update = (options, ...more) =>
      update(isHolding && ATTACHED_ROWS.includes(options.id) ? { ...options, disabled: true } : options, ...more)
  }
  ctx.on('loader/entry-init', hold, { global: true })

  const rows = [...loader.entries()].filter((row) => ATTACHED_ROWS.includes(row.options.id))
  rows.forEach(hold)
  for (const row of rows) {
    await row.refresh() // it may still be starting
    await row.fiber?.await()
    await row.update({ disabled: true })
  }
  return rows.find((row) => row.options.id === ATTACHED_SERVER)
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
