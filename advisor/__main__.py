import sys


def main() -> None:
    try:
        from advisor import cli

        cli.main()
    except KeyboardInterrupt:  # while the command was still being imported, or was already reporting one
        print("Error: Interrupted.", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
