// The DSH plugin: has Python make its environment, starts the server in it, and tells the agent where things stand.
import { setTimeout as sleep } from 'node:timers/promises'
import { connect } from './connection.js'
import { prepareEnvironment } from './python.js'

export const name = 'plugin-advisor'

const TOOL = 'mcp__advisor__plugin_advisor'
const ADVICE =
  `Before you tell the user that you can't do something, search with ${TOOL}: a DSH plugin may add the ability.`
const STARTING = { en: 'It is starting. Try again in a moment.', zh: '正在启动，请稍后再试。' }
const STOPPED = {
  en: "Its server is not running. Restart DSH, and look for the cause in DSH's terminal.",
  zh: '服务未在运行。请重启 DSH，并在 DSH 的终端中查看原因。',
}
const BOOT_PATIENCE_MS = 5000
const RETRY_AFTER_MS = 20_000

// No `inject`: DSH refuses to boot a profile that lacks an injected service.
export async function apply(ctx, settings) {
  const locale = settings?.language === 'en' || settings?.language === 'zh' ? settings.language : systemLocale()
  const firstNews = Promise.withResolvers()
  let status = STARTING
  let failedAt = Infinity
  let connecting
  const hasTool = () => ctx.get('tools')?.get(TOOL)

  function report(message) {
    if (message.en !== status.en) console.error(`[${name}] ${locale.startsWith('zh') ? message.zh : message.en}`)
    status = message
    firstNews.resolve()
  }

  async function start() {
    failedAt = Infinity
    try {
      const { python, message } = await prepareEnvironment(ctx.get('dshHomePath')(name, 'environments'), report)
      if (!python) {
        failedAt = Date.now()
        return report(message)
      }
      await (connecting = connect(ctx, python, settings))
      if (message) report(hasTool() ? message : STOPPED) // the user was told to wait
      status = STOPPED // read only while the tool is missing
    } catch (error) {
      const { en, zh } = STOPPED
      if (ctx.fiber.uid) report({ en: `${en} (${error})`, zh: `${zh}（${error}）` }) // else DSH has unloaded us
    }
  }

  function promptSection() {
    if (hasTool()) return ADVICE
    if (Date.now() - failedAt > RETRY_AFTER_MS) start() // the user may have applied the remedy
    const why = status.en.replaceAll(/\{(?=\{)/g, '{ ') // DSH would read {{ as a variable
    return `The plugin_advisor tool, which finds and installs DSH plugins, is not available now. ${why} ` +
      'If the user wants a plugin, or something that you cannot do, tell them this in their language.'
  }

  ctx.inject(['systemPrompt'], ({ systemPrompt }) => {
    systemPrompt.section({ name: `tool:${name}`, order: 150, text: promptSection })
  })

  // The boot waits for an environment that is ready, so that a headless run has the tool, and never for a setup.
  const started = start()
  const patience = new AbortController()
  await Promise.race([started, firstNews.promise, sleep(BOOT_PATIENCE_MS, null, patience).catch(() => {})])
  patience.abort()
  if (connecting) await started
}

function systemLocale() {
  return Intl.DateTimeFormat().resolvedOptions().locale
}
