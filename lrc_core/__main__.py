"""Starts the `lrc` command."""

import gc


def main() -> None:
    # A short command is mostly imports, which leave the collector much to scan and nothing to free.
    # Later it must come sooner, or the turns recorded at a table of thousands would pile up.
    gc.set_threshold(200_000)
    gc.callbacks.append(lambda phase, details: gc.set_threshold(10_000))
    from lrc_core.cli.app import app

    try:
        app(prog_name="lrc")
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
