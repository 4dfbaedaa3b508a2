- insert: # written by `plugin-advisor attach`; `plugin-advisor detach` takes it out
    - id: "plugin-advisor-gate"
      name: "SCRIPT_URL"
      disabled: !!js "!process.getBuiltinModule('node:fs').existsSync(new URL('SCRIPT_URL'))"
    - id: "plugin-advisor-mcp"
      name: "@deepseek-ai/dsh-mcp-client"
      config:
        serverName: "advisor"
        transport: "stdio"
        command: "PYTHON"
        args: ["-P", "-m", "advisor", "mcp"]
        toolCallTimeoutMs: 1800000
        env:
          DSH_HOME: !!js "dshHomePath()"
          ADVISOR_NODE: !!js "process.execPath"
          ADVISOR_DSH: !!js "process.argv[1] ?? ''"
          ADVISOR_PROFILE_URL: !!js "ctx.baseUrl ?? ''"
