- insert: # written by `plugin-advisor attach`; `plugin-advisor detach` takes it out
    - id: "plugin-advisor-gate"
      name: "file:///home/ann/.dsh/plugin-advisor/gate.mjs"
      disabled: !!js "!process.getBuiltinModule('node:fs').existsSync(new URL('file:///home/ann/.dsh/plugin-advisor/gate.mjs'))"
    - id: "plugin-advisor-mcp"
      name: "@deepseek-ai/dsh-mcp-client"
      config:
        serverName: "advisor"
        transport: "stdio"
        command: "/home/ann/.venv/bin/python"
        args: ["-P", "-m", "advisor", "mcp"]
        toolCallTimeoutMs: 1800000
        env:
          DSH_HOME: !!js "dshHomePath()"
          ADVISOR_NODE: !!js "process.execPath"
          ADVISOR_DSH: !!js "process.argv[1] ?? ''"
          ADVISOR_PROFILE_URL: !!js "ctx.baseUrl ?? ''"
          PLUGIN_ADVISOR_HOME: "/home/ann/advisor"
