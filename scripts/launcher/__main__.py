"""The bundle's first lines. Every Python, 2.7 too, must be able to read them."""

import sys

if sys.version_info[:2] < (3, 11):  # noqa: UP036
    found = ".".join(map(str, sys.version_info[:2]))
    sys.exit("This is Python " + found + "; install Python 3.11 or later and run this with it.")

try:
    from launcher.start import main
except KeyboardInterrupt:
    sys.exit(130)
except Exception:  # Damaged code can fail in any way.
    sys.exit("This copy of ttr-peer is damaged; copy the file again.")

sys.exit(main())
