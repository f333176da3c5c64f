"""The composer's words that `web` shows. It has no language of its own, and may not import the composer."""

from composer.home import periods_to_pin
from composer.wording import commands
from composer.wording.examples import DEMO_EXAMPLES, EXAMPLES
from composer.wording.refusals import refusal_text
from composer.wording.stages import TURN_STAGES

__all__ = ["DEMO_EXAMPLES", "EXAMPLES", "TURN_STAGES", "commands", "periods_to_pin", "refusal_text"]
