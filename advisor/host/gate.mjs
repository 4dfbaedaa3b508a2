// The consent script of dsh-plugin-advisor. DSH loads it from the bundle, or from the copy that `attach` makes.
//
// The tool changes nothing without an approval. It answers with a question and a one-use ticket instead.
// This plugin puts the question to the user, leaves the answer in a file named for the ticket, and repeats the call.
// If it is missing or fails, or nobody can be asked, there is no approval.
import { randomUUID } from 'node:crypto'
import { mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'

export const name = 'plugin-advisor-gate'

// No `inject`: DSH refuses to boot a profile that lacks an injected service.
export function apply(ctx) {
  ctx.on('tools/execute', async (exec, next) => {
    if (exec.name !== 'mcp__advisor__plugin_advisor') return next()
    const said = await leaveUsersWords(ctx, exec).catch(() => undefined)
    try {
      return await callWithConsent(ctx, exec, next)
    } finally {
      if (said) await rm(said, { force: true })
    }
  })
}

// The tool answers in the user's language, which the model's arguments need not show.
async function leaveUsersWords(ctx, { agent, arguments: given }) {
  const messages = agent.session.deriveMessages().filter(({ source }) => source?.kind === 'user').slice(-5)
  const texts = messages.map(({ content }) => content.map(({ text }) => text ?? '').join(' ').slice(0, 500))
  return leave(ctx, `said-${Date.now()}-${randomUUID()}`, { arguments: given, messages: texts })
}

async function callWithConsent(ctx, exec, next) {
  const result = await next()
  const consent = result.value?.structuredContent?.consent
  const answer = consent && (await ask(ctx, exec, consent))
  if (!answer) return result

  const isYes = answer.selected?.length === 1 && answer.selected[0] === consent.yes && !answer.custom
  if (!isYes) return repeatWith(ctx, next, `declined-${consent.ticket}`, { typed: answer.custom })

  const approved = await repeatWith(ctx, next, `approved-${consent.ticket}`, {})
  const calls = approved.value?.structuredContent?.manage
  const manager = ctx.get('pluginManager')
  if (!calls || !manager || exec.signal?.aborted) return approved
  return repeatWith(ctx, next, `managed-${calls.ticket}`, { results: await manage(manager, calls, exec.signal) })
}

async function ask(ctx, { agent, signal }, { title, detail, yes, no }) {
  const question = { id: 'consent', question: title, options: [{ label: no }, { label: yes }] }
  try {
    const questions = [detail ? { ...question, detail } : question]
    return (await ctx.get('userQuestions').ask({ agent, signal, questions })).answers[0] ?? {}
  } catch (error) {
    return error?.code === 'ASK_CANCELLED' ? {} : undefined // closing the question is a no; else nobody was asked
  }
}

async function leave(ctx, fileName, content) {
  const folder = ctx.get('dshHomePath')('plugin-advisor')
  const file = join(folder, encodeURIComponent(fileName))
  await mkdir(folder, { recursive: true, mode: 0o700 })
  await writeFile(file, JSON.stringify(content), { flag: 'wx', mode: 0o600 })
  return file
}

async function repeatWith(ctx, next, fileName, content) {
  const file = await leave(ctx, fileName, content)
  try {
    return await next()
  } finally {
    await rm(file, { force: true })
  }
}

// Desktop's profile can be changed only from inside Desktop. The tool has rehearsed the change, and lists the calls.
async function manage(manager, { steps, undo }, signal) {
  const call = ([method, ...args]) =>
    manager[method](...args).catch((error) => ({ application: 'failed', error: { code: String(error) } }))
  const results = []
  for (const step of steps) {
    results.push(await call(step))
    if (signal?.aborted || !['applied', 'restart-required'].includes(results.at(-1).application)) {
      for (const each of undo) await call(each)
      break
    }
  }
  return results
}
