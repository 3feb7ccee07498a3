import sys

from biddable.cli.main import main

sys.exit(main())
