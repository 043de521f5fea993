"""A pickle names the module that defined its class, so the modules of 0.1.0 keep their names."""

import sys

_MOVED = {
    "_advice": "_klaverjas._advice",
    "_bidding": "_klaverjas._bidding",
    "_cards": "_input.notation",
    "_coach": "_klaverjas._coach",
    "_deal": "_klaverjas._deal",
    "_determinize": "_thinking.determinize",
    "_estimates": "_klaverjas._estimates",
    "_match": "_klaverjas._match",
    "_players": "_klaverjas._players",
    "_solver": "_klaverjas._solver",
    "_tricks": "_play.tricks",
    "_verdicts": "_coaching.verdicts",
}


def register_old_names() -> None:
    """Call this once the modules are imported."""
    for old, new in _MOVED.items():
        sys.modules[f"{__package__}.{old}"] = sys.modules[f"{__package__}.{new}"]
