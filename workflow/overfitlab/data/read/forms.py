"""Telling the forms of a user's data apart, by content rather than by name."""

import re
from pathlib import Path

from overfitlab.core.errors import UserError
from overfitlab.data.read.unpack import open_unpacked

# How each form starts. The first that fits counts, and anything else is delimited text.
READ = {
    "npz": rb"PK\x03\x04.{22}.{0,300}\.npy",
    "workbook": rb"\xd0\xcf\x11\xe0|PK\x03\x04.*(xl/workbook|opendocument\.spreadsheet)",
    "parquet": rb"PAR1",
    "idx": rb"\0\0[\x08\x09\x0b-\x0e][\x01-\x04]",
    "arff": rb"(?i:(?:\xef\xbb\xbf)?(?:\s|%[^\n]*\n)*+@relation)",
}
REFUSED = {
    "a zip archive": rb"PK[\x03\x05]",
    "a single array (.npy)": rb"\x93NUMPY",
    "a MATLAB file": rb"MATLAB \d",
    "an HDF5 file": rb"\x89HDF",
    "a Feather file": rb"ARROW1|FEA1",
    "an SPSS file": rb"\$FL[23]",
    "a Stata file": rb"<stata_dta>|[\x71-\x73][\x01\x02]\x01\0",
    "a SAS file": rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*",
    "an R file": rb"RD[AX][23]\n|X\n\0\0\0",
    "an SQLite database": rb"SQLite format",
    "a pickle": rb"\x80[\x02-\x05]",
    "a JSON file": rb'\s*(\{\s*"|\[\s*[\[{])',
    "a web page or an XML file": rb"(?i:\s*<(!doctype|html|\?xml))",
    "a PDF file": rb"%PDF",
    "a picture": rb"\x89PNG|\xff\xd8\xff",
    "packed, and not with gzip": rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!|.{257}ustar",
}


def identify(path: Path) -> str:
    if path.is_dir():
        return "folder"
    if not path.exists():
        raise UserError(f"{path} does not exist (looked in {path.absolute().parent}).")
    with open_unpacked(path) as stream:
        start = stream.read(1 << 20)
        if start.startswith(b"PK"):  # a zip file lists its members at its end
            stream.seek(max(stream.seek(0, 2) - (1 << 20), 0))
            start += stream.read()
    forms = (form for form, magic in (READ | REFUSED).items() if re.match(magic, start, re.DOTALL))
    if (form := next(forms, "csv")) in REFUSED:
        raise UserError(f"{path} is {form}. Save the data as CSV, Excel, Parquet or npz.")
    return form
