"""`python with_audio_log.py ARGUMENTS...` runs the product, and says which threads make sounds."""

import threading

from ui.cli.main import main
from ui.touch import launch


def _log_calls(kind, name):
    method = getattr(kind, name)

    def logged(*arguments, **options):
        print(f"audio: {name} on {threading.current_thread().name}", flush=True)
        return method(*arguments, **options)

    setattr(kind, name, logged)


def _open_window(*arguments, open_window=launch.open_window):
    open_window(*arguments)

    from kivy.core.audio.audio_sdl2 import SoundSDL2

    for name in ("__init__", "play"):
        _log_calls(SoundSDL2, name)


if __name__ == "__main__":
    launch.open_window = _open_window
    main()
