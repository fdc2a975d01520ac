"""A BiLSTM over hashed subwords, with scores for tags, edges and relations (Dozat and Manning 2017)."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm, leaky_relu

from corpora.io.archive import State
from corpora.ragged import Array, Rows, chunks
from corpora.treebank import Treebank
from projector.learning.templates import Templates
from projector.learning.weights import PARTS
from projector.learning.words import Words, digest

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
BLANK = 0  # the embedding of a hidden or unknown feature, which stays zero

_STEMS = ("word[:3]", "word[:4]", "word[:5]", "word[:6]", "word[:-2]", "word[:-1]", "word[:]")
_ENDINGS = ("word[-1:]", "word[-2:]", "word[-3:]", "word[-4:]", "word[-5:]", "word[-3:-1]", "word[-5:-2]")
ATOMS = ("word", "shape", "length", "word[:2]", *_STEMS, *_ENDINGS)


def keys_of(words: Words, treebank: Treebank, atoms: Sequence[str]) -> Array:
    """A hash for each word and atom, and a last one for the language that its sentence names."""
    # All beginnings share a salt, so that the forms of one stem share embeddings.
    templates = Templates(atoms, ["stem" if atom.startswith("word[:") else atom for atom in atoms])
    keys = templates.keys(templates.atoms(words), np.arange(treebank.size))
    languages = [digest(treebank.comment(row, "language") or "") for row in range(len(treebank))]
    return np.column_stack((keys, np.array(languages, np.uint32)[treebank.rows]))


@dataclass(frozen=True, eq=False)
class Design:
    """What a network reads, and its sizes."""

    keys: Array  # those that have an embedding, in order
    tags: int
    relations: int
    atoms: Sequence[str] = ATOMS
    embedding: int = 96
    hidden: int = 128  # in each direction
    layers: int = 2
    edge: int = 48
    label: int = 96
    reach: int = 10  # the longest edge length with a score of its own

    def rows(self, keys: Array) -> Array:
        """The row of each key in the embedding table, or `BLANK`."""
        after = np.searchsorted(self.keys, keys, "right")
        return np.where(self.keys[after - 1] == keys, after, BLANK)


def tensor(array: Array) -> Tensor:
    """Move an array to the device."""
    return torch.from_numpy(array).to(DEVICE)


def array(values: Tensor) -> Array:
    """Bring a tensor back from the device."""
    return values.detach().cpu().numpy()


def batches(lengths: Array, words: int) -> list[Array]:
    """Group rows of like length into batches of about `words` words, so that little is padding."""
    order = np.argsort(-lengths, kind="stable")
    return [order[batch] for batch in chunks(lengths[order], words)]


def _dropout(values: Tensor, rate: float, random: np.random.Generator | None) -> Tensor:
    """Dropout from the batch's own generator, since threads would race for PyTorch's."""
    if random is None:
        return values
    return values * tensor((random.random(values.shape, np.float32) >= rate) / np.float32(1 - rate))


def _run_lstm(lstm: nn.Module, values: Tensor, rows: Rows, positions: Array) -> Tensor:
    """Read each row in the order of `positions`. The padding comes last, where it changes nothing."""
    places = tensor(positions.astype(np.int64) * len(rows) + rows.rows)
    padded = values.new_zeros(int(rows.lengths.max()) * len(rows), values.shape[1])
    padded = padded.index_copy(0, places, values)
    return lstm(padded.view(-1, len(rows), values.shape[1]))[0].flatten(0, 1).index_select(0, places)


class Network(nn.Module):
    """The BiLSTM and its output layers. Tensors have a row per word, and `Rows` cut them into sentences."""

    table: Tensor
    dropout = 0.2

    def __init__(self, design: Design):
        """The weights have only shapes, until `with_weights` gives them values."""
        super().__init__()
        self.design, width = design, design.embedding + 2 * design.hidden
        inputs = [design.embedding] + [2 * design.hidden] * (design.layers - 1)
        with torch.device("meta"):
            self.register_buffer("table", torch.empty(len(design.keys) + 1, design.embedding))
            self.forwards = nn.ModuleList(nn.LSTM(size, design.hidden) for size in inputs)
            self.backwards = nn.ModuleList(nn.LSTM(size, design.hidden) for size in inputs)
            self.tagger = nn.Linear(width, design.tags)
            self.ends = nn.Linear(width, 4 * design.edge)
            self.heads = nn.Linear(2 * design.edge, PARTS * design.edge)
            self.dependents = nn.Linear(2 * design.edge, PARTS * (design.edge + 2 * design.reach + 1))
            self.roles = nn.Linear(width, 2 * design.label)
            self.labeller = nn.Linear(design.label, design.relations)

    @classmethod
    def initialise(cls, design: Design, random: np.random.Generator) -> "Network":
        """A network with random weights."""
        network, weights = cls(design), {}
        for name, empty in network.state_dict().items():
            spread = 0.02 if name == "table" or empty.ndim == 1 else empty.shape[1] ** -0.5
            weights[name] = random.uniform(-spread, spread, empty.shape)
        weights["table"][BLANK] = 0
        return network.with_weights(weights)

    def with_weights(self, weights: dict[str, Array]) -> "Network":
        """Load these weights into the network, and return it."""
        self.load_state_dict({name: tensor(w.astype(np.float32)) for name, w in weights.items()}, assign=True)
        return self.to(DEVICE)  # which also lays the LSTMs' weights out for a GPU

    def encode(self, vectors: Tensor, sentences: Rows, random: np.random.Generator | None = None) -> Tensor:
        """From each word's summed embeddings to its state in context. `random` turns dropout on."""
        vectors = _dropout(layer_norm(vectors, vectors.shape[1:], eps=0.01), self.dropout, random)
        ahead = sentences.positions
        back, states = sentences.lengths[sentences.rows] - 1 - ahead, vectors
        for layer, (forward, backward) in enumerate(zip(self.forwards, self.backwards, strict=True)):
            halves = (
                _run_lstm(forward, states, sentences, ahead),
                _run_lstm(backward, states, sentences, back),
            )
            both = torch.cat(halves, 1)
            both = _dropout(layer_norm(both, both.shape[1:]), self.dropout, random)
            states = states + both if layer else both
        return torch.cat((vectors, states), 1)

    def edges(self, states: Tensor, rows: Rows) -> Tensor:
        """The second-order scores of these rows of nodes, laid out as `learning.weights.Pairs.cells` says."""
        size, reach, nodes = self.design.edge, self.design.reach, int(rows.lengths.max()) + 1
        as_head, as_dependent = leaky_relu(self.ends(states), 0.1).chunk(2, 1)
        places = tensor(rows.rows.astype(np.int64) * nodes + rows.positions + 1)

        def padded(values: Tensor) -> Tensor:
            grid = values.new_zeros(len(rows) * nodes, values.shape[1]).index_copy(0, places, values)
            return grid.view(len(rows), nodes, PARTS, -1).permute(0, 2, 3, 1)

        heads, dependents = padded(self.heads(as_head)), padded(self.dependents(as_dependent))
        # A dependent also scores each distance to a head. Distance 0 is free to stand for the root.
        index = np.arange(nodes)
        distances = (index[:, None] - index).clip(-reach, reach) * (index[:, None] > 0) + reach
        scores = heads.mT @ dependents[:, :, :size] * size**-0.5
        scores = scores + dependents[:, :, size:].gather(2, tensor(distances).expand_as(scores))
        inside = np.maximum.outer(index, index) <= rows.lengths[:, None, None, None]
        return scores.flatten().index_select(0, tensor(np.flatnonzero(np.broadcast_to(inside, scores.shape))))

    def relations(self, states: Tensor, parents: Array) -> Tensor:
        """(words, relations). A parent is an index among the words, or -1."""
        as_dependent, as_head = self.roles(states).chunk(2, 1)
        above = as_head.index_select(0, tensor(parents.clip(0).astype(np.int64)))
        above = above * tensor(parents >= 0)[:, None]
        return self.labeller(leaky_relu(as_dependent + above, 0.1))

    def state(self) -> State:
        weights = {name: array(values).astype(np.float16) for name, values in self.state_dict().items()}
        return {"design": asdict(self.design), "weights": weights}

    @classmethod
    def from_state(cls, state: State) -> "Network":
        return cls(Design(**state["design"])).with_weights(state["weights"])
