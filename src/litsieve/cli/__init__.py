"""The command line."""

import atexit
import gc

# A short command would spend a fifth of its time looking for garbage among what it has imported,
# on the way in and again on the way out.
gc.set_threshold(100_000)
atexit.register(gc.freeze)
