"""`python main.py ...` is the same as `uavwatch ...`."""

from uavwatch.cli import main

if __name__ == "__main__":
    main()
