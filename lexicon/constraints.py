"""Conditions that a request may set on top of its need, and how a description meets or breaks each."""

from typing import NamedTuple

from lexicon.cues import Cues


class Condition(NamedTuple):
    asked: Cues
    word: str  # to find the plugins that meet it
    met: str  # a pattern
    broken: str  # a pattern, for what is left of a description without its disclaimers


_LOCAL = (
    r"offline|\blocal(?:ly)?\b(?![ -](?:files?|folders?|images?|paths?|dir))|on-device|air-?gapped|self-hosted|ollama"
    r"|(?:no|zero|without)[ -](?:cloud|network|internet|upload)"
    r"|离线|本地(?!文件|图片|路径|目录|化)|本机|[不无零]需?(?:联网|上?云|上传)"
)
_KEYLESS = (
    r"keyless|key-free|(?:no|zero|without)[ -](?:[\w-]+ ){0,3}(?:api.?)?keys?\b"
    r"|(?:[免无零]|不需|不用)[^,.;]{0,12}(?:key|[密秘]钥)"
)
_KEYED = r"api.?keys?|[密秘]钥|byok"
_SERVICE = (
    r"\bcloud\b|云端|云服务|\bhosted\b|\bsaas\b|\bapi\b|在线|\bonline\b|openai|gemini|zhipu|\bglm|dashscope|minimax|doubao"
    r"|siliconflow|openrouter|edge.?tts|elevenlabs|tavily|\bexa\b|firecrawl|volcengine"
    r"|智谱|豆包|火山|百炼|讯飞|硅基|阿里云|腾讯云"
)
_FREE = r"(?<![\w-])free\b|(?:zero|no)[ -](?:cost|paid)|免费|白嫖|零成本|不花钱"
_ANYWHERE = "cross-platform|跨平台|全平台|三端"
_WINDOWS, _MAC, _LINUX = (
    r"windows|\bwin(?:1[01]|32|64)?\b|powershell|\bwsl",
    r"\bmac|\bosx|\bapple|\bswift",
    "linux|ubuntu",
)

CONDITIONS = {
    "local": Condition(
        Cues.of("""
            self-hosted, offline, locally, local, local-only, local-first, on-device, on device, air-gapped, air gapped
            no internet, without internet, without the internet, without an internet connection, no network
            without network, without a network, no cloud, without cloud, without the cloud, not cloud, not in the cloud
            on my machine, on my own machine, on my own computer, without uploading, no upload, never leaves my machine
            need internet
            内网, 只存本地, 存在本地, 留在本地, 离线, 本地, 纯本地, 本地运行, 本地跑, 本地部署, 不联网, 不用联网
            无需联网, 不需要联网, 不要联网, 断网, 没网, 无网, 不上云, 不走云, 不要云, 不用云, 不依赖云, 不上传, 不要上传
            别上传, 不出本机
        """),
        "offline",
        _LOCAL,
        f"{_SERVICE}|{_KEYED}",
    ),
    "free": Condition(
        Cues.of("""
            won't cost, doesn't cost, cost nothing, without spending, free, for free, free of charge, free to use
            no cost, at no cost, zero cost, without paying, costs nothing, don't want to pay, not paid, no paid
            no subscription, without a subscription, doesn't cost anything, doesn't cost money
            不用钱, 免费, 不花钱, 不要钱, 不用花钱, 不想花钱, 不收费, 不付费, 不想付费, 不用付费, 不要付费, 不要收费
            白嫖, 零成本, 不想充钱
        """),
        "free",
        f"{_FREE}|{_KEYLESS}",
        rf"\bpaid\b|subscription|付费|收费|订阅|充值|{_KEYED}",
    ),
    "keyless": Condition(
        Cues.of("keyless, key-free, 免密钥, 免key, 免api key"),
        "keyless",
        f"{_KEYLESS}|offline|离线",
        rf"{_KEYED}|\bapi\b",
    ),
    "anonymous": Condition(
        Cues.of("免登录, 免注册"),
        "keyless",
        rf"(?:no|without)[ -](?:an )?(?:account|sign-?up|log-?in|auth)|(?:免|无需|不用)(?:登录|注册|账号)|{_KEYLESS}",
        rf"oauth|log-?in|sign-?in|account|subscription|登录|账号|{_KEYED}",
    ),
    "windows": Condition(
        Cues.of("windows, windows 10, windows 11, win10, win11, windows-only, windows-compatible"),
        "windows",
        f"{_WINDOWS}|{_ANYWHERE}",
        f"{_MAC}|{_LINUX}",
    ),
    "macos": Condition(
        Cues.of("mac, macos, mac os, osx, macbook, mac-only, 苹果电脑, 苹果系统"),
        "macos",
        f"{_MAC}|{_ANYWHERE}",
        f"{_WINDOWS}|{_LINUX}",
    ),
    "linux": Condition(
        Cues.of("linux, ubuntu, debian, linux-only"),
        "linux",
        f"{_LINUX}|{_ANYWHERE}",
        f"{_WINDOWS}|{_MAC}",
    ),
}
PLATFORMS = ("windows", "macos", "linux")

# These set a condition after a denial: "doesn't need an API key", 不想注册.
SPARED = {
    "keyless": Cues.of("配置密钥, 配置key, 配置api key, api key, api keys, api-key, api-keys, key, keys, 密钥, 秘钥"),
    "anonymous": Cues.of("""
        account, login, log in, logging in, signup, sign-up, sign up, signing up
        登录, 注册, 账号
    """),
    "local": Cues.of("internet, internet connection, internet access, network access, cloud, 联网, 云端"),
}
SPARING = Cues.of("nothing, no, not, without, don't, doesn't, dont, doesnt, never, zero, 不, 无, 免, 没, 别")
BEFORE_SPARED = Cues.of("""
    a, an, any, the, need, needs, needing, require, requires, requiring, want, have, having, to, for, get, getting, use
    using, extra, paid, registering, signing up, creating, set up, setting up, ask, asking, of
    用, 要, 需, 需要, 想, 有, 配, 填, 申请, 额外, 任何, 依赖, 走
""")

# Around a condition, and part of it.
BEFORE = Cues.of("""
    that, which, works, work, working, runs, run, running, is, it, must, should, be, has to, needs to, fully, completely
    totally, entirely, 100%, purely, only, on, for, my, a, under, i'm, i am, i use, supports, compatible with
    preferably, ideally
    完全, 纯, 全, 能, 可以, 可, 要, 必须, 最好, 是, 在, 支持, 适用于, 适合, 我用, 我用的是, 我是
""")
AFTER = Cues.of("""
    only, please, required, needed, user, compatible, pc, laptop, machine
    的, 也能用, 就能用, 能用, 可用, 可以用, 使用, 运行, 上, 下, 版, 系统, 平台, 电脑, 环境, 用
""")
# Next to these, the word is no condition: "free up", "local files", "several windows".
NOT_BEFORE = Cues.of("""
    feel, hands, set, multiple, several, many, two, separate, floating, split, chat, context, browser, terminal, app
    different, black, all my, all, new, other, the, of, between, own, popup
    到, 我, 保存, 存, 打开, 读取, 导入, 加载
""")
NOT_AFTER = {
    "free": Cues.of("up, space, disk, text, form, time, 额度"),
    "local": Cues.of("""
        time, file, files, folder, folders, directory, disk, image, images, photos, music, video, videos, project
        projects, repo, repos, repository, network, path, paths, changes, branch, port, ports, app, apps, server
        backend, dev, skills, documents, docs, pdf, pdfs, copy, tests
        穿透, 访问, 文件, 目录, 图片, 音乐, 视频, 项目, 仓库, 路径, 化, 磁盘, 文档, 代码, 技能, 端口, 服务, 应用, 软件
    """),
    **dict.fromkeys(
        PLATFORMS,
        Cues.of("""
            95, 98, xp, style, -style, -like, theme, skin, commands
            风格, 风, 主题, 皮肤, 命令
        """),
    ),
}
# A little after a denial, these ask for the work to stay local: "without sending it to the cloud".
LEAVING = Cues.of("""
    cloud, leave my machine, leaves my machine, leaving my machine, leave my computer, leaves my computer
    leave my device, leaves my device
    云端, 上云, 出本机, 离开本机, 出本地
""")
# "Nobody gets in without a login" asks for one.
GUARDING = Cues.of("""
    nobody, nothing, anyone, no one, can't, cannot, has no, there's no
    谁都, 任何人, 别人, 不能, 不让, 不许, 就能进
""")
