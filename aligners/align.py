"""Aligning a bitext."""

import numpy as np

from aligners.association import Association, stem_levels
from aligners.cognates import Spellings, cognates
from aligners.lattice import BAND, REACH, link_posteriors
from aligners.links import Links
from aligners.table import Table, cell_offsets
from corpora.jit import kernel
from corpora.ragged import Array, chunks, offsets_of
from corpora.spelling import fold
from corpora.text import Bitext
from corpora.threads import thread_map


@kernel
def _outer(so: Array, to: Array, a: Array, b: Array, size: int) -> Array:
    cells = np.empty(size, np.float32)
    cell = 0
    for pair in range(len(so) - 1):
        t, m = to[pair], to[pair + 1] - to[pair]
        for i in range(so[pair], so[pair + 1]):
            for j in range(m):
                cells[np.uint64(cell + j)] = a[i] * b[np.uint64(t + j)]
            cell += m
    return cells


def align_bitext(bitext: Bitext, aligner: str = "hmm", *, jobs: int | None = None) -> Links:
    bitext = Bitext(bitext.source.map(fold), bitext.target.map(fold))
    sides = bitext.source, bitext.target
    stems = [stem_levels(side.words.vocabulary) for side in sides]
    spellings = [Spellings.of(side.words.vocabulary) for side in sides]
    parts = [bitext.take(np.arange(c.start, c.stop)) for c in chunks(np.diff(cell_offsets(bitext)), 2e6)]
    work = thread_map(lambda part: (part, cognates(part, *spellings)), parts, jobs)
    counts = Table.tally(len(stems[0][0]), *np.zeros((2, 0), np.int32), np.zeros((0, 2), np.float32))
    jumps = np.append(0.5 ** np.abs(np.arange(BAND) - REACH - 1), 0.3).astype(np.float32)
    jumps[REACH + 1] = 2
    jumps /= jumps.sum()
    for step in range(7):
        model = Association.estimate(counts, stems)

        def expect(item):
            part, (alike, similarity) = item
            texts = part.source, part.target
            novelty = [n[t.words.ids] for n, t in zip(model.novelty, texts)]
            cells = _outer(texts[0].offsets, texts[1].offsets, *novelty, cell_offsets(part)[-1])
            cells[alike] *= np.exp((similarity - 0.4) * (12 if step else 4))
            model.add_to(cells, part)
            args = [(t.offsets, np.full(t.size, 0.2, np.float32), np.tile(jumps, (t.size, 1))) for t in texts]
            o, s, t, f, b = link_posteriors(cells, *args, step > 2, 30.0, 0.1, 0.0)
            links = Links(o, s, t, (f + b) / 2)
            s, t = links.words(part)
            p = f * b + np.float32(1e-6)
            ids = part.source.words.ids[s], part.target.words.ids[t]
            return links, Table.tally(len(counts), *ids, np.stack([p, p * p], 1))

        links, tables = zip(*thread_map(expect, work, jobs))
        counts = Table.sum(tables)
    columns = (
        np.concatenate([getattr(x, name) for x in links]) for name in ("source", "target", "probability")
    )
    result = Links(offsets_of(np.concatenate([x.lengths for x in links])), *columns)
    return result.keep(result.probability > 0.35)
