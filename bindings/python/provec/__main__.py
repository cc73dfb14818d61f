"""python -m provec is the provec command."""

import sys

from ._command import main

sys.exit(main())
