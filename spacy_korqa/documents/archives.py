"""DOCX and HWPX are zip archives: check one before a library unpacks it."""

import io
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from .limits import MAX_FILE_BYTES, MAX_XML_BYTES, RefusalError


def checked_names(data: bytes) -> list[str]:
    with ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
    # Python unpacks the other methods without a bound, whatever size a member declares.
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise RefusalError("is a zip archive with a compression that no word processor uses.")
    xml = [member for member in members if member.filename.lower().endswith((".xml", ".rels"))]
    for part, limit, of in ((members, MAX_FILE_BYTES, ""), (xml, MAX_XML_BYTES, " of XML")):
        if sum(member.file_size for member in part) > limit:
            raise RefusalError(f"unpacks to over the {limit:,} bytes{of} that a file may have.")
    return [member.filename for member in members]
