"""Trees in a notebook."""

from dataclasses import dataclass

from conllu import TokenList

from corpora.formats.conllu import from_tokenlists
from projector.report.trees import tree_svg


@dataclass(frozen=True)
class Drawing:
    svg: str

    def _repr_svg_(self) -> str:
        return self.svg


def draw(sentence: TokenList) -> Drawing:
    """A sentence's tree. A notebook shows the result, and its `svg` can be saved as a file."""
    return Drawing(str(tree_svg(from_tokenlists([sentence]))).strip())
