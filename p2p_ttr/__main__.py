import sys

from p2p_ttr.cli import main

if __name__ == "__main__":
    sys.exit(main())
