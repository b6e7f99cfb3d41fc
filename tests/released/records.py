"""Every kind of stored record, and opening one as the store would."""

import json
import pkgutil
import zlib
from importlib import import_module

from platewise import services
from platewise.adapters.dynamodb import items
from platewise.ports.store import Kind

KINDS = {
    value.name: value
    for module in pkgutil.walk_packages(services.__path__, f"{services.__name__}.")
    for value in vars(import_module(module.name)).values()
    if isinstance(value, Kind)
}


def opened(record):
    item = {
        "sk": {"S": f"{record['kind']}#{record['key']}"},
        "format": {"N": "1"},
        "revision": {"S": "released"},
        "body": {"B": zlib.compress(json.dumps(record["body"]).encode())},
    }
    return items.decode(KINDS[record["kind"]], item).value
