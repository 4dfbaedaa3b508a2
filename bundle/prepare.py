# coding: utf-8  # noqa: UP009
"""`python prepare.py FOLDER` makes sure that FOLDER has the server's environment. Even Python 2 can read this file."""

import json
import os
import sys

_TOO_OLD = {
    "en": "Python {0}.{1} is too old. Install uv, or Python 3.15 or later, and restart DSH.",
    "zh": "Python {0}.{1} 版本过低。请安装 uv 或 Python 3.15 及以上版本，然后重启 DSH。",
}

if __name__ == "__main__":
    if sys.version_info < (3, 15):  # noqa: UP036
        message = {language: text.format(*sys.version_info) for language, text in _TOO_OLD.items()}
        print(json.dumps({"state": "old", "message": message}))
    else:
        sys.path[0] = os.path.dirname(sys.path[0])
        from bundle.environments import main

        main(sys.argv[1])
