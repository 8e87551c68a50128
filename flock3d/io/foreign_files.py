"""What to tell a user who opens a file that is no scene, model, text or tracks."""

from pathlib import Path

OPENS = "flock3d opens scenes (.toml), 3D models (.glb, .obj), tracks (.csv and others), texts (.txt) and rules (.py)"
# The suffixes, what such a file is, and what to do.
KINDS = (
    (
        ".fbx .blend .dae .3ds .max .ma .mb .c4d .abc .skp .x3d .wrl .step .stp .3mf",
        "a 3D model in a format that flock3d does not read",
        "Export it as .glb, for example from Blender",
    ),
    (
        ".mp4 .mov .avi .mkv .webm .wmv .m4v .mpg .mts",
        "a film",
        "To play the animals in it, track them first, as with SLEAP, DeepLabCut or TRex, and open the tracks. "
        "To fly birds over it, give it as look.plate",
    ),
    (
        ".png .jpg .jpeg",
        "a picture",
        "Open it in the window, or give it as formation.image, and the flock forms it",
    ),
    (".gif .webp .bmp .tif .tiff .heic .avif .psd", "a picture", "Save it as .png, and the flock can form it"),
    (".hdr .exr", "a picture", "Open it in the window, or give it as look.backdrop"),
    (".svg", "a drawing", "Open it in the window, or give it as curve.file, and the flock follows it"),
    (".usd .usda .usdc", "a 3D shot", "Open it in the window, or give it as camera.file, to follow its camera"),
    (".doc .docx .odt .rtf .pdf .pages", "a document", "Save it as plain text (.txt), and its letters can flock"),
    (".numbers .parquet .feather .rds .rdata .sav .dta", "a table", "If it holds tracks, export it as .csv"),
    (".zip .7z .rar .tar .gz .tgz .bz2 .xz", "an archive", "Unpack it, and open what is inside"),
    (".py", "a program", "If it holds rules, open it in the window, or name it after --plugin"),
    (".ipynb", "a notebook", "Open it in Jupyter. To use its rules here, copy them into a .py file"),
    (".html .htm", "a web page", "Open it in a browser"),
    (".mtl .bin", "part of a 3D model", "Open the .obj or the .gltf beside it"),
    (".nlogo .nlogox .nlogo3d", "a NetLogo model", "Write its rules in Python, starting from New rule in the window"),
)


def explain_foreign(path: Path) -> str:
    """What the file is and what to do with it, or "" if its suffix does not say."""
    for suffixes, kind, advice in KINDS:
        if path.suffix.lower() in suffixes.split():
            return f"{path.name} is {kind}. {advice}."
    return ""


def explain_unknown(path: Path) -> str:
    return explain_foreign(path) or f"{path.name} is not a kind of file that flock3d knows. {OPENS}."
