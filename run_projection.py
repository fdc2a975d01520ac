#!/usr/bin/env python3
"""The `projector` command, for running from a checkout."""

from projector.cli.main import main

if __name__ == "__main__":
    main()
