"""Writes the lexicon's cues.toml from the golden set: python -m tests.golden.learn_cues

A subject's cues are those of its messages added up, weighted by rarity and scaled to one length: a TF-IDF centroid.
"""

import json
import sys
import textwrap
from collections import Counter, defaultdict
from math import hypot, log
from pathlib import Path

from normalizer.contracts import Check, Review
from normalizer.cues import cues_of, subject_of
from normalizer.lexicon import lexicon
from normalizer.tokens import tokenize

GOLDEN = Path(__file__).parent
TARGET = GOLDEN.parents[1] / "normalizer" / "lexicon" / "data" / "cues.toml"
HEADER = """# The words that each trouble is told in, and each other kind of question, with their weights.
# `#` marks a concept, `~` the first letters of a word and `!` a negation.
# Do not edit: `python -m tests.golden.learn_cues` writes this file from the golden set.
"""
CUES_OF_A_TROUBLE, CUES_OF_ANOTHER = 260, 90
FEWEST_MESSAGES = 4


def subjects(case):
    if len(case["turns"]) > 1 or case["expect"] == "abstain" or len(case["expect"]) > 1:
        return []
    query = case["expect"][0]
    if query.get("what") == "check":
        troubles = [Review(query["review"])] if query.get("review") else map(Check, query["checks"])
        return list(map(subject_of, troubles))
    what = query.get("what", "measure")
    return [query["measures"][0] if what == "measure" else f"chain_{query['chain']}" if "chain" in query else what]


def examples(files):
    """Stories name nobody, so keeping to their words and the lexicon's leaves the demo company's names out."""
    cases = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    cued = [(case, cues_of(tokenize(case["turns"][0]))) for case in cases if subjects(case)]
    known = lexicon().concepts.words.union(*(cues for case, cues in cued if case["topic"] == "story"))
    return [(subjects(case), {cue for cue in cues if cue in known or "#" in cue}) for case, cues in cued]


def weights(labelled):
    counts = Counter(cue for _, cues in labelled for cue in cues)
    rarity = {cue: log(len(labelled) / count) for cue, count in counts.items() if count > 1}
    sums, sizes = defaultdict(Counter), Counter(subject for names, _ in labelled for subject in names)
    for names, cues in labelled:
        for subject in names:
            sums[subject].update({cue: rarity[cue] for cue in sorted(cues & rarity.keys())})
    for subject in sorted(subject for subject in sums if sizes[subject] >= FEWEST_MESSAGES):
        most = CUES_OF_A_TROUBLE if subject.startswith(("check_", "review_")) else CUES_OF_ANOTHER
        length = hypot(*sums[subject].values())
        scaled = {cue: round(100 * rarity[cue] * weight / length) for cue, weight in sums[subject].items()}
        yield subject, sorted(scaled.items(), key=lambda each: (-each[1], each[0]))[:most]


def learned(files):
    entries = [HEADER]
    for subject, cues in weights(examples(files)):
        lines = textwrap.wrap(" ".join(f"{cue}\0{weight}" for cue, weight in cues), 120, break_on_hyphens=False)
        entries.append(f'{subject} = """\n' + "\n".join(lines).replace("\0", " ") + '"""\n')
    return "\n".join(entries)


if __name__ == "__main__":
    TARGET.write_text(learned([*map(Path, sys.argv[1:])] or sorted(GOLDEN.rglob("*.jsonl"))), "utf-8", newline="\n")
