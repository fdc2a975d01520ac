"""BLEU and chrF, by sacrebleu."""

from dataclasses import dataclass
from typing import Self

from corpora.text import Text


@dataclass(frozen=True)
class Quality:
    bleu: float
    chrf: float
    signatures: tuple[str, str]

    @classmethod
    def of(cls, translation: Text, reference: Text) -> Self:
        """Both are scored in our own tokens."""
        from sacrebleu import BLEU, CHRF  # slow to import

        ours, theirs = (
            [" ".join(text[row]) for row in range(len(text))] for text in (translation, reference)
        )
        bleu, chrf = BLEU(tokenize="none", force=True), CHRF()
        scores = bleu.corpus_score(ours, [theirs]).score, chrf.corpus_score(ours, [theirs]).score
        return cls(*scores, (str(bleu.get_signature()), str(chrf.get_signature())))

    def lines(self) -> list[str]:
        return [
            f"BLEU\t{self.bleu:.1f}\t{self.signatures[0]}",
            f"chrF\t{self.chrf:.1f}\t{self.signatures[1]}",
        ]
