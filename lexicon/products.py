"""Products, services and means that plugins are built on. Typed in lower case, nothing else marks them as names."""

from lexicon.cues import Cues

PRODUCTS = Cues.of("""
    slack, discord, telegram, whatsapp, signal, teams, microsoft teams, wechat, weixin, wecom, feishu, lark, dingtalk
    qq, bark, ntfy, pushover, serverchan, email, e-mail, mail, gmail, outlook, sms, webhook, webhooks, imessage, matrix
    openai, chatgpt, gpt, codex, claude, claude code, anthropic, gemini, google, grok, xai, copilot, cursor, opencode
    zhipu, glm, qwen, kimi, moonshot, minimax, doubao, mimo, mistral, openrouter, siliconflow, dashscope, volcengine
    alibaba, aliyun, tencent, baidu, bytedance, xiaomi, microsoft, azure, aws, apple, nvidia, ollama, lm studio
    llama.cpp, vllm, whisper, elevenlabs, edge, edge tts, tesseract, paddleocr, comfyui, stable diffusion, midjourney
    tavily, exa, brave, bing, duckduckgo, searxng, serper, firecrawl, perplexity, jina, docker, kubernetes, k8s, podman
    wsl, electron, tauri, node, nodejs, node.js, python, java, rust, npm, bun, conda, playwright, puppeteer, selenium
    chrome, chromium, firefox, safari, cdp, mcp, ssh, tmux, powershell, bash, vim, cloudflare, tailscale, ngrok, frp
    vercel, github, gitlab, gitee, jira, linear, notion, obsidian, zotero, figma, vscode, vs code, jetbrains, sqlite
    postgres, postgresql, mysql, redis, mongodb, neo4j, chroma, qdrant, milvus, mem0, webdav, s3, mermaid, latex, pandoc
    ffmpeg, libreoffice, office, live2d, spotify, youtube, bilibili, twitter, windows, mac, macos, linux, android, ios
    iphone, cloud, api key, api keys, paid, gpu, vector database, vector db, embedding, embeddings, anime, whale, ads
    telemetry
    微信, 企业微信, 企微, 飞书, 钉钉, 电报, 邮件, 邮箱, 短信, 公众号, server酱, 智谱, 千问, 通义, 通义千问, 豆包, 火山
    火山引擎, 百度, 阿里, 阿里云, 腾讯, 腾讯云, 讯飞, 科大讯飞, 字节, 小米, 华为, 谷歌, 微软, 硅基流动, 月之暗面, 百炼
    文心, 混元, 即梦, 可灵, 必应, 搜狗, 博查, 秘塔, 高德, 网易, 网易云, 网易云音乐, 酷狗, a股, b站, 哔哩哔哩, 抖音
    小红书, 知乎, 微博, 语雀, 思源, 坚果云, 东方财富, 同花顺, 安卓, 苹果, 云, 云端, 云服务, 密钥, 付费, 收费, 显卡, 向量
    向量库, 向量数据库, 二次元, 动漫, 鲸鱼, 鲸鱼娘, 广告
""")
