"""What a reader sees of a page, and the forms on it."""

import html
import re


def words(response):
    text = re.sub(r"(?s)<script>.*?</script>|<[^>]*>", " ", unwrapped(response.text))
    return " ".join(html.unescape(text).split())


def unwrapped(text):
    """Without the places at which a link may break."""
    return text.replace("<wbr>", "")


def signs(response):
    """The signs of the claims on the page, by the claim's id."""
    found = re.findall(r'id="claim-(\d+)".*?</span> (\w+)</b>', response.text, re.DOTALL)
    return {int(claim): sign for claim, sign in found}


def seat_link(response):
    """The link's path, and the form that its page sends."""
    path, key = re.search(r"(/r/\w+/take/\d+/)#([\w-]+)", response.text).groups()
    return path, {"key": key}
