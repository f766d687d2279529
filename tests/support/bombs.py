"""Small files that take gigabytes or minutes to parse."""

import io
import zipfile

import openpyxl

DOTTED_KEY = b"a." * 20_000 + b"a = 1"


def _workbook(change):
    book, plain, changed = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["Name", "UPP"])
    book.active.append(["Ada", "777777"])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)))
    return changed.getvalue()


def workbook_of_styles():
    return _workbook(lambda xml: xml.replace(b"</cellXfs>", b"<xf/>" * 1_600_000 + b"</cellXfs>"))


def workbook_with_an_entity():
    declaration = b'<!DOCTYPE x [<!ENTITY a "%s">]>' % (b"x" * 4_000_000)
    return _workbook(
        lambda xml: declaration + xml.replace(b"Ada", b"&a;" * 90) if b"Ada" in xml else xml
    )
