"""Lists the real words that the speller would mistake for typos of the words it knows.

Run it after adding foods or cues:

    python scripts/look_alikes.py /usr/share/dict/american-english-small
"""

import sys
from pathlib import Path

from platewise.data import packaged_catalogue
from platewise.domain.text import singular
from platewise.language import food
from platewise.language.food.spelling import FoodSpeller
from platewise.language.food.tokens import Lexicon


def main(dictionary: Path) -> None:
    lexicon = Lexicon(packaged_catalogue().terms.vocabulary)
    speller = FoodSpeller(lexicon.known, lexicon.preferred, real=frozenset())
    real = [w for w in dictionary.read_text("utf-8").split() if w.isascii() and w.isalpha()]
    mistaken = {singular(w) for w in real if w.islower() and speller.mend(w) != [w]}
    target = Path(food.__file__).with_name("look_alikes.txt")
    target.write_text("\n".join(sorted(mistaken)) + "\n", "utf-8")
    print(f"{len(mistaken)} words in {target}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
