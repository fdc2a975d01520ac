"""BLEU and chrF, by sacrebleu."""

from dataclasses import dataclass
from typing import Self

from corpora.text import Text


@dataclass(frozen=True)
class Quality:
    """BLEU and chrF, with sacrebleu's signature of the settings of each."""

    bleu: float
    chrf: float
    signatures: tuple[str, str]

    @classmethod
    def of(cls, translation: Text, reference: Text) -> Self:
        """Score a translation against a reference, both in our own tokens."""
        from sacrebleu import BLEU, CHRF  # slow to import

        ours, theirs = ([" ".join(words) for words in text] for text in (translation, reference))
        bleu, chrf = BLEU(tokenize="none", force=True), CHRF()
        scores = bleu.corpus_score(ours, [theirs]).score, chrf.corpus_score(ours, [theirs]).score
        return cls(*scores, (str(bleu.get_signature()), str(chrf.get_signature())))

    def lines(self) -> list[str]:
        """A line for each measure: its name, score and signature."""
        bleu, chrf = self.signatures
        return [f"BLEU\t{self.bleu:.1f}\t{bleu}", f"chrF\t{self.chrf:.1f}\t{chrf}"]
