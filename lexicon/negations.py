"""How people say what they don't want, and what tells that from a complaint or a chore to be spared."""

from lexicon.cues import Cues

# What follows is unwanted, if it is a thing.
REFUSALS = Cues.of("""
    none of that, none of those, which aren't, which are not, stay away from, steer clear of, keep away from, avoids
    nothing to do with, unrelated to, free of, free from, independent of, ignore the ones, skip the ones with
    skip anything with, skip those with, none with, none that, without, w/o, sans, but not, but no, with no, except
    except for, excluding, exclude, other than, anything but, nothing with, nothing from, nothing that, nothing using
    nothing based on, nothing involving, nothing like, neither, avoid, avoiding, minus, don't want, do not want
    dont want, don't need, do not need, dont need, no need for, not interested in, don't show, don't recommend
    don't suggest, don't include, don't give, do not show, do not recommend, do not include, do not suggest
    not including, that isn't, that is not, that's not, that aren't, that are not, which isn't, which is not, it isn't
    it's not, isn't based on, not based on, must not be, shouldn't be, should not be
    不涉及, 不绑定, 避开, 绕开, 摆脱, 去掉带, 不跟, 不和, 别太, 不要太, 不要, 不想要, 不需要, 不用, 不想用, 别用, 不使用
    无需, 无须, 不依赖, 别依赖, 不想依赖, 不基于, 不走, 别走, 不想走, 不带, 别带, 不含, 不包含, 不包括, 不考虑, 不靠
    不经过, 不通过, 不调用, 别调用, 不想调用, 除了, 除开, 除去, 排除, 排除掉, 别给我, 别推荐, 别推, 别来, 别要, 别是
    别给我推, 别给我推荐, 别再推荐, 不要推荐, 不要给我, 不要给我推荐, 不用推荐, 不能是, 但不是, 只要不是, 勿用
""")
# The same, but only before a verb of using: "that doesn't need Docker", not "that doesn't crash".
DENIALS = Cues.of("""
    doesn't, does not, doesnt, don't, do not, dont, won't, will not, shouldn't, should not, must not, never, rather not
    prefer not, no need
    不想, 不能, 不, 别
""")
# These are as often a complaint, so they count only at the start of a later clause, or before a product's name.
BARE = Cues.of("not, no, 不是")
# And these only before a product's name.
DISLIKES = Cues.of("""
    i'm not a, i'm not an, not a fan of, skip the, leave out, leaving out, omit, filter out, nothing, not allowed to use
    instead of, rather than, besides, apart from, aside from, hate, dislike, don't like, do not like, tired of, sick of
    to avoid, non, -, i don't have, we don't have, i do not have, i have no, we have no, i can't use, we can't use
    i cannot use, i'm not on, i am not on, we're not on, we are not on, i'm not using, aren't on
    不听, 不玩, 没有, 除, 不看, 不让用, 不允许用, 禁止用, 禁用了, 非, 无, 不喜欢, 讨厌, 拒绝, 我没有, 我们没有, 没装
    而不是, 不接, 别接, 不装, 不想装
""")
# After the thing, at the end of a clause.
AFTERTHOUGHTS = Cues.of("""
    doesn't work for me, won't work for me, is no good, is useless to me, is off the table, not ok, no good, is blocked
    is banned, isn't available, is blocked here, is blocked at work, excluded, is excluded, are excluded
    is not an option, isn't an option, not an option, is out, are out, not needed, not wanted, not required, not allowed
    is not allowed, isn't allowed, is a no, is a no-go, won't do, no thanks, i don't want, i don't use, i don't need
    we don't use, is not wanted, is not needed, isn't needed
    不行, 无关, 不喜欢, 不感兴趣, 别来, 就别了, 跳过, 被封了, 被禁了, 除外, 就算了, 算了, 就免了, 免了, 不要, 就不要
    都不要, 也不要, 我不要, 不用, 就不用, 都不用, 我不用, 我们不用, 不想用, 不想要, 不需要, 不考虑, 就不考虑, 都不考虑
    别推荐, 就别推荐, 别给我, 排除, 排除掉
""")
# Around those: 都不想用, "isn't an option for me".
HEDGES = Cues.of("""
    for me, for us, here, at work, anymore, at all, sorry, thanks, please
    都, 也, 就, 我, 我们, 全, 的, 了, 啊, 吧, 哈
""")
# After the thing, wherever it stands.
SUFFIXES = Cues.of("-free, 以外, 之外")

USING = Cues.of("""
    include, includes, including, contain, contains, come with, comes with, bundle, bundles, dependency on, reliance on
    to touch, to deal with, to bother with, to set up, to run, use, uses, using, need, needs, needing, require, requires
    requiring, rely, relies, relying, depend, depends, depending, dependent, call, calls, calling, involve, involves
    involving, go through, goes through, going through, based, built, tied, powered, installing, to use, to install
    to rely, to depend, to go through, having to use, having to install, the need for, to have
    折腾, 碰, 绑定, 涉及, 用, 使用, 调用, 依赖, 基于, 走, 通过, 经过, 借助, 接入, 需要
""")
# A verb of passing something on, and then the place: "doesn't store things in SQLite", 不要发到微信.
PASSING = Cues.of("""
    send, sends, sending, store, stores, storing, upload, uploads, uploading, post, posts, push, pushes, run, runs
    running, sync, syncs, talk, talks
    发, 推, 传, 上传, 存, 同步
""")
PLACES = Cues.of("to, in, on, via, through, inside, 到, 给, 在, 去")
# Between a cue and its thing.
LEAD_INS = Cues.of("""
    a, an, the, any, my, on, via, through, over, for, from, with, by, in, of, to, upon, me, one, ones, anything, those
    _, that, another, more, all, extra, external, separate, stuff, something, plugin, plugins, any of, :, "
    那种, 那些, 那个, 这种, 任何, 是, 带, 含, 给我, 推荐, 装, 安装, 额外, 额外的, 一个, 有
""")
# After a thing, and adding nothing to it.
TAILS = Cues.of("""
    attached, included, built in, built-in, user, account, plugin, plugins, one, ones, stuff, thing, things, -based
    based, -only, only, -related, related, -style, style, integration, integrations, support, dependency, dependencies
    required, needed, involved, installed, please, pls, thanks, at all, either, though, anymore, etc, api, apis, service
    services, app, apps, bot, bots, model, models, feature, features, option, options, setup, install, version, themed
    -themed, powered, specific, -specific, "
    绑定, 做的, 写的, 外, 的, 插件, 相关, 那种, 那些, 那个, 那类, 那一套, 这种, 这类, 这些, 之类, 一类, 类, 系列, 系
    风格, 风, 版, 版本, 功能, 接口, 服务, 模型, 方案, 专用, 等, 等等, 以外, 之外, 了, 啊, 吧, 哈, 呀, 哦, 啦, 谢谢, 就行
    就好, 都行, 都可以, 也能, 就能
""")
EITHER = Cues.of("or, nor, /, |, and/or, 或, 或者, 或是, 和, 跟, 与, 及, 以及")
ALSO = Cues.of("and, &, _, 还有")  # these may as well start another wish
# Where a thing's name must end.
ENDS = Cues.of("""
    that, which, who, for, to, with, but, in, on, at, of, from, by, as, if, so, when, while, because, since, i, i'm, we
    it, is, are, just, and, or, nor, not, no, without, a, an, the, my, what, any, anything, something, can
    的, 要, 只, 想, 我, 但, 而, 还有, 有没有, 有什么, 有啥, 有哪些, 其他, 其它, 别的, 也, 都, 就, 能, 可以, 最好, 不, 别
    来, 换, 因为, 求, 请, 以外, 之外, 外, 除外, 怎么, 如何, 和, 或, 跟, 与, 及, 以及, 了, 啊, 吧, 吗, 呢, 那, 这, 之类
    等, 算了, 免了, 排除
""")

# A chore or a state starts with one of these, and a thing doesn't. English verbs in -ing and -ed are known by that.
ACTIONS = Cues.of("""
    just, only, even, too, so, very, really, yet, sure, much, many, enough, always, longer, matter, able, be, have, get
    it, me, you, him, her, them, this, that, its, their, your, every, each, what, how, when, where, if, once, two, half
    work, load, open, show, start, run, see, know, do, make, go, keep, lose, leave, type, retype, click, copy, pay
    每, 总, 老, 再, 一直, 一个个, 一条, 一遍, 一次, 一堆, 天天, 反复, 来回, 重, 维护, 手, 自己, 亲自, 太, 那么, 这么, 很
    让, 把, 给, 被, 在, 从, 到, 去, 跟, 和, 对, 往, 它, 他, 我, 你, 人, 乱, 瞎, 光, 只, 全, 都, 还, 先, 随便, 自动, 直接
    打, 点, 写, 看, 改, 切, 开, 关, 配, 填, 输, 敲, 翻, 跑, 等, 记住, 找, 换, 盯, 守, 管, 问, 说, 讲, 读, 丢, 忘, 删, 动
    碰, 发, 传, 存, 算, 花, 掏, 交, 离开, 退出, 复制, 粘贴, 刷新, 担心, 操心, 懂, 会, 学, 猜, 编, 停, 断, 卡, 漏, 占, 挡
    抢, 出, 影响, 污染, 浪费, 泄露, 覆盖, 修改, 确认, 登录, 注册, 联网, 上传, 下载, 部署, 折腾, 搭, 起, 另, 单独, 逐
    挨个, 多, 少, 啥, 解释, 设置, 操作, 滚, 拖, 按, 选, 查, 搜, 连, 建, 做, 弄, 搞, 变, 显示, 跳, 进, 回, 带, 走, 用, 靠
    听, 想, 能, 加, 拉, 推, 扫
""")
ACTION_LIKE_THINGS = Cues.of("""
    embedding, embeddings, tracking, streaming, billing, pricing, trading, rounded, animated, hosted, paid
    手机, 动画, 动漫, 动效, 动态, 卡通, 开源, 插件市场, 人民币, 打字机, 推送, 看板娘, 看板, 配音, 加密, 搜索, 多模态
    全家桶
""")
# Nobody wants these, and the plugins that name them are the ones that do away with them.
TROUBLES = Cues.of("""
    hassle, fuss, trouble, problem, problems, issue, issues, error, errors, bug, bugs, conflict, conflicts, mess, risk
    restart, restarts, reload, reboot, refresh, delay, lag, downtime, interruption, interruptions, effort, help, limit
    limits, loss, cost, costs, money, charge, idea, clue, way, luck, response, reply, answer, output, result, results
    warning, notice, permission, approval, confirmation, consent, password, login, account, signup, sign-up, internet
    network, connection, wifi, setup, config, configuration, install, installation, code, coding, commands, command
    manual, hands, mouse, context, memory, history, time, experience, knowledge, one, body, extras, fluff, filler, end
    key, keys, upload, duplicates, distractions, clutter, noise, surprises, mistakes, changes, prompts, questions, tests
    evidence, proof
    敏感信息, 隐私, 废话, 麻烦, 报错, 错误, 冲突, 钱, 网, 网络, 账号, 密码, 代码, 命令, 环境, 鼠标, 脑子, 上下文, 权限
    审批, 限制, 套话, 时, 时候
""")
# "Without a terminal" asks to be spared one, and plugins that do so speak of it. "But not a terminal" refuses it.
SPARING = Cues.of("without, w/o, with no, no, don't want, don't need, 不用, 不想用, 无需, 不需要, 不经过")
MEANS = Cues.of("""
    browser, terminal, command line, shell, server, computer, app, software, service, web page, website, root, window
    files, folder, source, secrets, passwords
    网页, 浏览器, 命令行, 终端, 电脑, 服务器, 官方
""")
# Of the bare cues and dislikes, those that are no complaint even with nothing else said.
OUTRIGHT = Cues.of("""
    not, non, instead of, besides, hate, dislike, don't like, tired of, sick of
    不是, 非, 除, 不喜欢, 讨厌
""")
# These may as well be the job that a plugin is wanted for.
JOBS = Cues.of("skip the, leave out, omit, filter out, exclude, avoid, 排除, 排除掉, 避开, 绕开")
# After "that doesn't", any of these brings on a thing.
HAVING = Cues.of("have, has, show, shows, add, adds, display, displays, support, do, feature, look like, mention")
# What fails to do something in a complaint: "it won't use my Ollama models".
SUBJECTS = Cues.of("it, dsh, agent, model, ai, deepseek, 它, 模型")
# "No Docker sandbox" wants a sandbox, where "no Vim keys" misses them.
BURDENS = Cues.of("docker, cloud, electron, api key, gpu, ads, node, python, telemetry, 云, 广告, 密钥")
# Before a bare cue, these make it a statement of how things are.
STATEMENTS = Cues.of("""
    there, is, are, was, were, am, be, has, have, had, does, do, did, there's, it's, i'm, gets, get, got, getting, gives
    give, shows, show, see, says, makes, can, could, will, would, why, still, or, if, when, whether, finishes, ends
    fails, done, runs, went, sent
    是, 明明, 根本, 并, 都, 也, 要
""")
# "Nobody gets in without a password" wants the password.
EARLIER_DENIALS = Cues.of("""
    nothing, nobody, no one, never, can't, cannot, won't, don't, doesn't, shouldn't, with and
""")
# These only end like a cue.
FALSE_STARTS = Cues.of("""
    需不, 识别, 分别, 特别, 区别, 级别, 类别, 个别, 告别, 性别, 辨别, 鉴别, 差别, 删除, 清除, 移除, 解除, 消除, 避免
    排除, 除非, 是非, 并非, 有无
""")

# In a description, the stretch that says what a plugin does without.
DISCLAIMER = (
    r"(?i)(?:\b(?:no|not|non|without|zero|never|instead of|rather than|unlike|replaces?|(?:does|do)n't)\b[ -]"
    r"|无需|无须|不需|不用|不依赖|不必|不走|不经|不上|不靠|不含|不使用|不调用|不装|没有|告别|摆脱|替代|免(?!费)|零|无|非)"
    r"[^,.;:!?()|+]{1,32}|\w+[- ]free\b|\w+ (?:is )?(?:not (?:required|needed)|optional)"
)
