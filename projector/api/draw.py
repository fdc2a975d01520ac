"""Trees in a notebook."""

from dataclasses import dataclass

from conllu import TokenList

from corpora.formats.conllu import from_tokenlists
from projector.report.trees import tree_svg


@dataclass(frozen=True)
class Drawing:
    """A picture of a tree. A notebook shows it, and `svg` is the text of an SVG file."""

    svg: str

    def _repr_svg_(self) -> str:
        return self.svg


def draw(sentence: TokenList) -> Drawing:
    """Draw a sentence's tree.

    Args:
        sentence: A parsed sentence.

    Returns:
        A `Drawing`, which a notebook shows.

    Example:
        >>> (sentence,) = projector.parse("demo/parser.model", text="El perro duerme.")
        >>> projector.draw(sentence).svg[:4]
        '<svg'
    """
    return Drawing(str(tree_svg(from_tokenlists([sentence]))).strip())
