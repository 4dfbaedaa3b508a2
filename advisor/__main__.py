import sys


def main() -> None:
    try:
        from advisor import cli

        cli.main()
    except KeyboardInterrupt:  # while the command was still being imported, or was already reporting one
        print("Error: Interrupted. 错误：已中断。", file=sys.stderr)  # both, as the setting may not have been read
        sys.exit(2)


if __name__ == "__main__":
    main()
