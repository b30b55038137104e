"""`python -m arena` is the program, for an environment that is not on the PATH."""

import os
import signal
import sys

from ._program import environment, find

# Python ignores these, and the program would inherit that.
for ignored in (signal.SIGPIPE, signal.SIGXFSZ):
    signal.signal(ignored, signal.SIG_DFL)
os.execve(find(), ["arena", *sys.argv[1:]], environment())
