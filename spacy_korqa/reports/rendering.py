"""Fill in a template, escaping all that is put into it."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from .tables import percent

_ENVIRONMENT = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ENVIRONMENT.filters["percent"] = percent


def render(template: str, **values: Any) -> str:
    return _ENVIRONMENT.get_template(template).render(values)
