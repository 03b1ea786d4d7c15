"""Extracts the text of PDF files with pypdf: attachments.py FILE…"""

import sys

from pypdf import PdfReader

for path in sys.argv[1:]:
    sys.stdout.buffer.write("".join(page.extract_text() + "\f" for page in PdfReader(path).pages).encode(errors="replace"))
