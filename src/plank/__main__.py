"""The `plank` command."""

import gc
import signal
import sys


def main() -> None:
    # Games make many small objects and few cycles, so frequent collections only cost time.
    gc.set_threshold(200_000, 20, 100)
    # Unwinding removes temporary files and restores the terminal.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        from plank.cli.main import plank

        plank.main(prog_name="plank", windows_expand_args=False)
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # Spares the collections on the way out, a tenth of a short run.


if __name__ == "__main__":
    main()
