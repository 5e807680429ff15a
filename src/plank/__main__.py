"""The `plank` command."""

import gc
import sys


def main() -> None:
    # Games make many small objects and few cycles, so frequent collections only cost time.
    gc.set_threshold(200_000, 20, 100)
    try:  # Ctrl-C while these load must not print a traceback.
        from plank.cli.main import plank
        from plank.cli.system import prepare_streams, unwind_on_signals

        unwind_on_signals()
        prepare_streams()
        # Click would expand the * of `--result *` too. `Inputs` expands only paths.
        plank.main(prog_name="plank", windows_expand_args=False)
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # Spares the collections on the way out, a tenth of a short run.


if __name__ == "__main__":
    main()
