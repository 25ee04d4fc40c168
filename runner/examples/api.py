"""A system behind the Python API, run as `python api.py KIT`.

It remembers each training word's last label. A new capitalised word is taken for a person if the document never has
it in lower case, which shows how a system can use a sentence's neighbours.
"""

import sys
from collections.abc import Iterator

import nerprobe_run
from nerprobe_run import Description, Document, Labels, Tagger, Training


class Memory(nerprobe_run.System):
    name = "memory"

    def describe(self, trained: bool) -> Description:
        return Description(model="last label seen", settings={"unknown_type": "PERSON"})

    # With no load method there is no pretrained model, so the standard job is trained like the others.
    def train(self, training: Training) -> Tagger:
        known = {token: label for s in training.train for token, label in zip(s.tokens, s.labels, strict=True)}

        def tag(documents: list[Document]) -> Iterator[Labels]:
            for document in documents:
                words = {token for tokens in document for token in tokens}
                for tokens in document:
                    yield [known.get(token, "O" if token.lower() in words else "I-PERSON") for token in tokens]

        return tag


if __name__ == "__main__":
    nerprobe_run.run(sys.argv[1], Memory(), retrain=True)
