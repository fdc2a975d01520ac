"""The optional neural scorer. Only asking for it, or loading a model that has it, imports this package."""

from corpora.errors import InputError

try:
    import torch
except ModuleNotFoundError:
    raise InputError(
        "the neural scorer needs PyTorch; run pip install 'treebank-projector[neural]'"
    ) from None

# Sums come out differently on another number of threads, so work is shared out by batch instead.
torch.set_num_threads(1)
