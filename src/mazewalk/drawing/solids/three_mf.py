"""A mesh as 3MF, which is XML in a ZIP file. trimesh takes several times as long to write it."""

import io
import zipfile

from mazewalk.shapes.paths import Floats, Integers

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_MODEL_FILE = "3D/3dmodel.model"
_CONTENT_TYPES = f"""<Types xmlns="{_PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
"""
_RELATIONSHIPS = f"""<Relationships xmlns="{_PACKAGE}/relationships">
<Relationship Id="model" Target="/{_MODEL_FILE}"
 Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
"""
_MODEL = """<model unit="millimeter"
 xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">
<resources><object id="1" name="maze" type="model"><mesh>
<vertices>\n{vertices}</vertices>
<triangles>\n{triangles}</triangles>
</mesh></object></resources>
<build><item objectid="1"/></build>
</model>
"""
_VERTEX = '<vertex x="%.10g" y="%.10g" z="%.10g"/>\n'
_TRIANGLE = '<triangle v1="%d" v2="%d" v3="%d"/>\n'


def three_mf_file(corners: Floats, faces: Integers) -> bytes:
    """`corners` are in millimetres, and each face numbers three of them, anticlockwise."""
    model = _MODEL.format(
        vertices=_VERTEX * len(corners) % tuple(corners.ravel().tolist()),
        triangles=_TRIANGLE * len(faces) % tuple(faces.ravel().tolist()),
    )
    parts = {
        "[Content_Types].xml": _CONTENT_TYPES,
        "_rels/.rels": _RELATIONSHIPS,
        _MODEL_FILE: model,
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, text in parts.items():
            # A `ZipInfo` has a fixed date, so the same maze gives the same bytes.
            archive.writestr(zipfile.ZipInfo(name), _XML + text, zipfile.ZIP_DEFLATED, 3)
    return file.getvalue()
