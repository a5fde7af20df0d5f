import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (a clone can be run with any Python)
        sys.exit("minesweeper-server: Python 3.11 or later is needed")
    from .cli import main

    main()
