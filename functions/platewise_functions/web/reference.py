"""The OpenAPI description of every HTTP function, as one document."""

from functools import cache
from typing import Any

from fastapi import FastAPI

from platewise_functions.manifest import functions

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Send a request again with the same key, within a day, and it acts only once",
    "schema": {"type": "string"},
}


@cache
def openapi() -> dict[str, Any]:
    app = FastAPI(
        title="Platewise",
        version="1",
        description="Mass is in grams, energy in kcal and sodium in mg. Requests may be camelCase "
        "or snake_case. Platewise gives general guidance, not medical advice.",
        generate_unique_id_function=lambda route: route.name,
    )
    for function in functions("api"):
        if function.router:
            app.include_router(function.router)
    document = app.openapi()
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    document["security"] = [{"token": []}]
    for operations in document["paths"].values():
        if post := operations.get("post"):
            post.setdefault("parameters", []).append(_IDEMPOTENCY_KEY)
    return document
