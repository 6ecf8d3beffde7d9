"""The Python twin of logger.rs. It uses the real `logging`."""

import logging
import sys
from pathlib import Path

DEFAULT = "%(created)10.3f %(levelname)-8s %(name)s: %(message)s"
formatter = logging.Formatter(sys.argv[1] if len(sys.argv) > 1 else DEFAULT)


def log(created, levelname, place, message):
    name, lineno = place
    fields = dict(name=name, levelname=levelname, lineno=lineno, created=created, msecs=created % 1 * 1000, msg=message)
    print(formatter.format(logging.makeLogRecord(fields)))


path = Path("/srv/données/index.db")
log(0.0625, "INFO", ("app", 12), "listening on %s:%d" % ("localhost", 8080))
log(1.5, "DEBUG", ("app.db", 140), "opened %r, flags %#06x" % (path, 66))
log(75.25, "WARNING", ("app.db", 7), "%.1f%% full, shards %s" % (93.25, [1, 4]))
log(3600.875, "ERROR", ("app", 2001), "retry in %d s: %s" % (2.9, None))
