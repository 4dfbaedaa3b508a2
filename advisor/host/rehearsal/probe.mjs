// A row in the rehearsal. Once DSH has settled and stayed up for a moment, it writes down what became of each row.
import { renameSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

const [PENDING, ACTIVE] = [0, 2]
const GRACE_MS = 1500 // a plugin may crash DSH just after it has started

export function apply(ctx, { report }) {
  const loader = ctx.get('loader')
  const watch = async () => {
    await sleep(0)
    await loader.await().catch(() => {})
    await sleep(GRACE_MS)
    if (ctx.fiber.state !== ACTIVE) return // DSH is going down, and says why itself
    const entries = [...loader.entries()].filter(isOn)
    const { store } = ctx.reflect
    const services = Reflect.ownKeys(store).map((key) => [store[key].name, store[key].fiber?.entry?.options.id ?? ''])
    const seen = {
      rows: await Promise.all(entries.map(describe)),
      services: Object.fromEntries(services),
      tools: ctx.get('tools')?.schemas().map((tool) => tool.name) ?? [],
    }
    writeFileSync(`${report}.partial`, JSON.stringify(seen))
    renameSync(`${report}.partial`, report)
  }
  watch()
}

function isOn(entry) {
  try {
    return !entry.disabled
  } catch {
    return true // its expression throws, so it never loaded
  }
}

async function describe({ options, fiber, parent }) {
  const row = { id: options.id, module: options.name, imported: Boolean(fiber), needs: Object.keys(fiber?.inject ?? {}) }
  if (fiber?.state === ACTIVE) return row
  if (fiber?.state === PENDING) return { ...row, missing: row.needs.filter((name) => fiber.ctx.get(name) === undefined) }
  try {
    await (fiber ? fiber.await() : parent.tree.import(options.name))
    return { ...row, error: 'it did not activate' }
  } catch (error) {
    return { ...row, error: String(error) }
  }
}
