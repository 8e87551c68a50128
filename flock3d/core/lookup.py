"""Finding a setting's declaration by its dotted key, such as `trees.0.height`."""

from collections.abc import Iterator

from flock3d.core.declarations import ChangeScope, Section, Setting, SettingMeta, declarations

_cache: dict[tuple[type[Section], str], Setting] = {}  # the panel looks up hundreds of keys in each frame


def walk_key(root: type[Section], key: str) -> Iterator[Setting | None]:
    """Yield a declaration for each name in a key. An unknown name yields None, and ends the walk.

    An index yields the declaration of its list again.
    """
    declared: Setting | None = Setting("", "", None, root, SettingMeta())
    for depth, name in enumerate(key.split(".")):
        if declared is None:
            return
        is_index = depth > 0 and name.isdecimal()
        if declared.meta.entries:
            section = declared.meta.entries(name)
            declared = Setting(name.replace("_", " "), section.__doc__ or "", None, section, SettingMeta())
        elif not is_index:
            declared = declarations(declared.section).get(name) if declared.section else None
        yield declared


def find_setting(root: type[Section], key: str) -> Setting | None:
    """The declaration of a key, or None if the key is unknown."""
    if (root, key) in _cache:
        return _cache[root, key]
    *tables, declared = walk_key(root, key)
    depends_on_plugins = any(table and table.meta.entries for table in tables)
    if declared and not depends_on_plugins:
        _cache[root, key] = declared
    return declared


def get_setting(root: type[Section], key: str) -> Setting:
    """The declaration of a key that is known to exist."""
    declared = find_setting(root, key)
    if declared is None:
        raise KeyError(key)
    return declared


def change_scope(root: type[Section], key: str) -> ChangeScope:
    """What a change to a key affects. The innermost declaration that states a scope decides."""
    scopes = [declared.meta.change for declared in walk_key(root, key) if declared and declared.meta.change]
    return scopes[-1] if scopes else "live"


def all_settings(section: type[Section], prefix: str = "") -> dict[str, Setting]:
    """Every declaration under a table by key, the inner tables' own included. Item 0 represents a list's items."""
    settings = {}
    for name, declared in declarations(section).items():
        key = prefix + name
        settings[key] = declared
        if declared.section:
            inner_prefix = f"{key}.0." if declared.kind == "tables" else f"{key}."
            settings |= all_settings(declared.section, inner_prefix)
    return settings
