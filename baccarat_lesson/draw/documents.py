"""A page that stands alone: one file, which loads nothing and runs nothing."""

import re
from functools import cache
from html import escape

from ..places import PACKAGE


@cache
def _style() -> str:
    sheets = (PACKAGE / "widgets" / "view.css", PACKAGE / "draw" / "documents.css")
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def document(title: str, body: str, kind: str = "report") -> bytes:
    # Away from the course folder, a link to a lesson would lead nowhere.
    body = re.sub(r'<a href="\.\./[^"]*">([^<]*)</a>', r"\1", body)
    return (
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">"
        f"<title>{escape(title)}</title><style>{_style()}</style></head>"
        f'<body><main><div class="bl-panel bl-bare bl-{kind}">{body}</div></main></body></html>'
    ).encode(errors="replace")
