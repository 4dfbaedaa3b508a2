// The consent gate of dsh-plugin-advisor. `plugin-advisor attach` copies it here; `detach` removes it.
//
// The tool changes nothing without an approval. It answers with a question and a one-use ticket instead.
// This plugin puts that question to the user and, on a yes, approves the ticket for one repeat of the call.
// If it is missing or fails, or nobody can be asked, there is no approval.
import { rm, writeFile } from 'node:fs/promises'

export const name = 'plugin-advisor-gate'

// No `inject`: DSH refuses to boot a profile that lacks an injected service.
export function apply(ctx) {
  ctx.on('tools/execute', async (exec, next) => {
    const result = await next()
    const consent = exec.name === 'mcp__advisor__plugin_advisor' && result.value?.structuredContent?.consent
    if (!consent) return result

    const { ticket, question, yes, no, declined } = consent
    let answer
    try {
      const questions = [{ id: 'consent', question, options: [{ label: no }, { label: yes }] }]
      const reply = await ctx.get('userQuestions').ask({ agent: exec.agent, signal: exec.signal, questions })
      answer = reply.answers[0]
    } catch {
      return result
    }
    if (answer?.selected?.length !== 1 || answer.selected[0] !== yes || answer.custom) {
      return { isError: true, error: { message: declined }, content: [{ type: 'text', text: declined }] }
    }

    const approval = new URL(`approved-${encodeURIComponent(ticket)}`, import.meta.url)
    await writeFile(approval, '', { flag: 'wx' })
    try {
      return await next()
    } finally {
      await rm(approval, { force: true })
    }
  })
}
