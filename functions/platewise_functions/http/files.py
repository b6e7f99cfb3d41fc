"""A request whose body is a file."""

from fastapi import Request

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
FILE_BODY = {"requestBody": {"required": True, "content": _FILE}}


async def body_of(request: Request) -> bytes:
    return await request.body()
