"""The values that the settings of a build may take.

The command line reads them too, so this module imports nothing that is slow to load.
"""

from typing import Literal, get_args

Method = Literal["auto", "delex", "translate", "project", "decomposed"]
Combination = Literal["vote", "select", "concatenate", "trees", "interpolate"]
Weighting = Literal["fit", "klcpos3", "equal"]
Scorer = Literal["linear", "neural"]
Aligner = Literal["hmm", "ibm1", "fast_align"]

_TYPES = {
    "method": Method,
    "combine": Combination,
    "weighting": Weighting,
    "scorer": Scorer,
    "aligner": Aligner,
}
CHOICES: dict[str, tuple[str, ...]] = {name: get_args(values) for name, values in _TYPES.items()}
