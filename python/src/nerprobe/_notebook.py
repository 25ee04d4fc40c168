"""Fits the HTML report into a notebook's cell."""

import re

# The id is never used, but gives every rule more weight than a notebook's own rules for tables and headings.
_SCOPE = ":is(.nerprobe-report, #nerprobe-report)"


def embedded(document: str) -> str:
    """Keeps the report's style inside it, and the notebook's out. A frame would do that, but cannot fit its content."""
    head, _, rest = document.partition("<body>")
    style = "".join(re.findall(r"<style[^>]*>(.*?)</style>", head, re.DOTALL))
    style = re.sub(r":root|^\s*body\b", "&", style, flags=re.MULTILINE)
    reset = ":where(:not(svg, svg *, style)) { all: revert; }"
    body = rest.rpartition("</body>")[0]
    return f'<div class="nerprobe-report"><style>{_SCOPE} {{ {reset} {style} }}</style>{body}</div>'
