"""Every check's rule."""

from importlib import import_module
from pkgutil import iter_modules

from executors.checks import rules
from executors.checks.rule import Rule, Trait
from normalizer.contracts import Check

RULES: dict[Check, Rule] = {
    each.check: each
    for module in iter_modules(rules.__path__, f"{rules.__name__}.")
    for each in vars(import_module(module.name)).values()
    if isinstance(each, Rule)
}


def checks_with(trait: Trait) -> frozenset[Check]:
    return frozenset(check for check, each in RULES.items() if trait in each.traits)
