"""`python -m pegwork` is the same program as `pegwork`."""

import sys

from pegwork._cli.main import main

if __name__ == "__main__":
    sys.exit(main())
