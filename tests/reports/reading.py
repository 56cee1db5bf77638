"""A page as a browser would read it."""

from html.parser import HTMLParser

AWKWARD = '<b>&"'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.styles, self._words = [], [], []
        self.feed(html)
        self.text = " ".join("".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.styles.append(set((dict(attributes).get("class") or "").split()))
        assert not {"src", "onload"} & dict(attributes).keys()
        assert dict(attributes).get("href", "#").startswith("#")

    def handle_data(self, data):
        if self.lasttag != "style":
            self._words.append(data)

    def count(self, *styles):
        return sum(set(styles) <= each for each in self.styles)
