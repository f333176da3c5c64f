"""What each release left with its users, in a folder named for it. Later versions must keep these tests passing.

`python -m tests.released.write` adds the folder of the current version. One that was released is never written again.
"""

from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(folder for folder in HERE.iterdir() if folder.name[0].isdigit())
